"""Tables that users bring: CSV, TSV and workbooks, read as rows of text."""
