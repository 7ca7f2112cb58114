#!/bin/sh
# Add qeeditor, where it lies now, to this user's menu and to "Open with". --remove undoes that.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/qeeditor.desktop
icon=$data/icons/hicolor/scalable/apps/qeeditor.svg
link=$HOME/.local/bin/qeeditor

refresh() { update-desktop-database "$data/applications" 2>/dev/null || true; }
default_for() { xdg-mime query default "$1" 2>/dev/null || true; }

if [ "${1:-}" = --remove ]; then
  rm -f "$entry" "$icon"
  [ "$(readlink "$link")" != "$here/qeeditor" ] || rm "$link"
  refresh
  exit
fi

# Where no default was ever chosen, desktops prefer the user's own entries. So note who opens each
# type now, and hand back any that the new entry takes.
defaults=$(
  for type in $(sed -n 's/^MimeType=//p' "$here/qeeditor.desktop" | tr ';' ' '); do
    echo "$type $(default_for "$type")"
  done
)

mkdir -p "$(dirname "$entry")" "$(dirname "$icon")" "$(dirname "$link")"
cp "$here/qeeditor.svg" "$icon"
[ -e "$link" ] || ln -sf "$here/qeeditor" "$link"
# A desktop entry escapes twice: once for the quoted argument, and once for the value.
program=$(printf %s "$here/qeeditor" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
  grep -v '^Exec=' "$here/qeeditor.desktop"
  printf 'Exec="%s" %%f\n' "$program"
} >"$entry"
refresh

echo "$defaults" | while read -r type old; do
  if [ -n "$old" ] && [ "$(default_for "$type")" != "$old" ]; then xdg-mime default "$old" "$type"; fi
done
echo "qeeditor is in your applications menu."
