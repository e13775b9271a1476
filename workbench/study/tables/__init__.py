"""This package reads the tables that users bring (CSV, TSV and workbooks) as rows of text."""
