"""Does style follow the names? The control series and its verdict."""
