"""The same paragraphs, saved in each kind of file."""

import io
import zipfile
from html import escape


def zipped(members, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()


def html(paragraphs):
    body = "".join(f"<p><i>{escape(p[:2])}</i>{escape(p[2:])}</p>" for p in paragraphs)
    head = "<title>Unread</title><style>p { color: red }</style><script>var x</script>"
    return f"<!DOCTYPE html><html><head>{head}</head><body>{body}<!-- unread --></body></html>"


def epub(paragraphs, **more):
    """The files are named against the order of the spine."""
    names = [f"{len(paragraphs) - n}.xhtml" for n in range(len(paragraphs))]
    items = "".join(f'<item id="i{name}" href="{name}"/>' for name in sorted(names))
    spine = "".join(f'<itemref idref="i{name}"/>' for name in names)
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        "<metadata><dc:creator>Bell, Ann</dc:creator></metadata>"
        f"<manifest>{items}</manifest><spine>{spine}</spine></package>"
    )
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="o/c.opf"/></container>',
            "o/c.opf": package,
            **{f"o/{name}": html([p]) for name, p in zip(names, paragraphs, strict=True)},
            **{f"META-INF/{name}.xml": content for name, content in more.items()},
        }
    )


def docx(paragraphs):
    from docx import Document

    document = Document()
    document.sections[0].header.paragraphs[0].text = "Running head"
    for text in paragraphs:
        paragraph = document.add_paragraph()
        paragraph.add_run(text[:2]).italic = True
        paragraph.add_run(text[2:])
    document.save(data := io.BytesIO())
    return data.getvalue()


def pdf(paragraphs):
    """A page for each. An empty one gives a picture with no text layer."""
    from matplotlib import rc_context
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    with rc_context({"pdf.fonttype": 42}):
        with PdfPages(data := io.BytesIO()) as pages:
            for text in paragraphs:
                figure = Figure()
                figure.text(0, 0.5, text) if text else figure.figimage([[0, 1], [1, 0]])
                pages.savefig(figure)
        return data.getvalue()


def conllu(words):
    rows = (f"{n}\t{w}\t{w[0]}\tX\t_\t_\t0\troot\t_\t_" for n, w in enumerate(words, 1))
    return "# sent_id = 1\n" + "\n".join(rows) + "\n\n"
