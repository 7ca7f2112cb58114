"""The dialogs that ask how to read a file, when the file does not say."""
