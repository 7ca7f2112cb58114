"""The names that headings give to languages: English first, then each language's own."""

_NAMES = """
af Afrikaans; am Amharic; ar Arabic العربية; az Azerbaijani; be Belarusian; bg Bulgarian български
bn Bengali; bs Bosnian; ca Catalan català; cs Czech čeština; cy Welsh; da Danish dansk
de German deutsch allemand alemán; el Greek ελληνικά; en English englisch anglais inglés 英语 英語
es Spanish español spanisch espagnol; et Estonian eesti; eu Basque; fa Persian farsi
fi Finnish suomi; fil Filipino; fr French français französisch francés; ga Irish; gl Galician
gu Gujarati; ha Hausa; he Hebrew עברית; hi Hindi हिन्दी; hr Croatian hrvatski; hu Hungarian magyar
hy Armenian; id Indonesian; is Icelandic; it Italian italiano italienisch; ja Japanese 日本語
ka Georgian; kk Kazakh; km Khmer; kn Kannada; ko Korean 한국어; lo Lao; lt Lithuanian lietuvių
lv Latvian latviešu; mk Macedonian; ml Malayalam; mn Mongolian; mr Marathi; ms Malay; mt Maltese
my Burmese; nb Norwegian norsk bokmål; ne Nepali; nl Dutch nederlands; nn Nynorsk; pa Punjabi
pl Polish polski; ps Pashto; pt Portuguese português; ro Romanian română; ru Russian русский
si Sinhala; sk Slovak slovenčina; sl Slovenian slovenščina; so Somali; sq Albanian; sr Serbian
sv Swedish svenska; sw Swahili; ta Tamil; te Telugu; th Thai ไทย; tl Tagalog; tr Turkish türkçe
uk Ukrainian українська; ur Urdu; uz Uzbek; vi Vietnamese; xh Xhosa; yo Yoruba; zh Chinese 中文
zu Zulu
"""
_ENTRIES = [entry.split() for entry in _NAMES.strip().replace("\n", ";").split(";")]

ENGLISH_NAMES = {code: english for code, english, *_ in _ENTRIES}
CODES_BY_NAME = {name.casefold(): code for code, *names in _ENTRIES for name in names}
