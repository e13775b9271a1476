"""Small workbooks, written by hand from the formats' specifications."""

import zipfile
from datetime import date
from xml.sax.saxutils import escape

_OPEN_XML = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_OPEN_XML}/spreadsheetml/2006/main"'
_LINKS = f"{_OPEN_XML}/officeDocument/2006/relationships"
_OASIS = "urn:oasis:names:tc:opendocument:xmlns"


def write_xlsx(path, sheets, hidden=(), merged=(), raw_rows="", from_1904=False):
    """`sheets` maps names to rows, which start in B2. `merged` has ranges such as "C3:C4"."""
    day_zero = date(1904, 1, 1) if from_1904 else date(1899, 12, 30)

    def cell(place, value):
        if isinstance(value, date):
            return f'<c r="{place}" s="1"><v>{(value - day_zero).days}</v></c>'
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'

    def relationships(targets):
        links = "".join(
            f'<Relationship Id="r{n}" Type="{_LINKS}/{kind}" Target="{target}"/>'
            for n, (kind, target) in enumerate(targets)
        )
        space = f"{_OPEN_XML}/package/2006/relationships"
        return f'<Relationships xmlns="{space}">{links}</Relationships>'

    with zipfile.ZipFile(path, "w") as file:
        names = ""
        merges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
        for n, (name, rows) in enumerate(sheets.items()):
            state = "hidden" if name in hidden else "visible"
            names += f'<sheet name="{name}" sheetId="{n + 1}" state="{state}" r:id="r{n}"/>'
            data = ""
            for r, row in enumerate(rows, 2):
                cells = "".join(cell(f"{chr(66 + c)}{r}", value) for c, value in enumerate(row))
                data += f'<row r="{r}">{cells}</row>'
            file.writestr(
                f"xl/worksheets/sheet{n}.xml",
                f"<worksheet {_MAIN}><sheetData>{data}{raw_rows}</sheetData>"
                f"<mergeCells>{merges}</mergeCells></worksheet>",
            )
        file.writestr(
            "xl/workbook.xml",
            f'<workbook {_MAIN} xmlns:r="{_LINKS}"><workbookPr date1904="{int(from_1904)}"/>'
            f"<sheets>{names}</sheets></workbook>",
        )
        file.writestr(
            "xl/styles.xml",
            f'<styleSheet {_MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
            "</styleSheet>",
        )
        targets = [("worksheet", f"worksheets/sheet{n}.xml") for n in range(len(sheets))]
        file.writestr("xl/_rels/workbook.xml.rels", relationships(targets))
        file.writestr("_rels/.rels", relationships([("officeDocument", "xl/workbook.xml")]))
    return path


def write_ods(path, sheets, hidden=()):
    """A cell is a string, a date, a pair of a string and the rows it spans, or None if covered."""

    def cell(value):
        if value is None:
            return "<table:covered-table-cell/>"
        if isinstance(value, date):
            return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
        text, height = value if isinstance(value, tuple) else (value, 1)
        return (
            f'<table:table-cell office:value-type="string" table:number-rows-spanned="{height}">'
            f"<text:p>{escape(text)}</text:p></table:table-cell>"
        )

    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{name in hidden}">'
        '<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    spaces = " ".join(f'xmlns:{n}="{_OASIS}:{n}:1.0"' for n in ("office", "table", "text", "style"))
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:automatic-styles>"
            '<style:style style:name="True" style:family="table">'
            '<style:table-properties table:display="false"/></style:style>'
            "</office:automatic-styles><office:body><office:spreadsheet>"
            f"{tables}</office:spreadsheet></office:body></office:document-content>",
        )
    return path
