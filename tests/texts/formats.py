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


def epub(paragraphs, guide="", **more):
    """The files are named against the order of the spine."""
    names = [f"{len(paragraphs) - n}.xhtml" for n in range(len(paragraphs))]
    items = "".join(f'<item id="i{name}" href="{name}"/>' for name in sorted(names))
    spine = "".join(f'<itemref idref="i{name}"/>' for name in names)
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        "<metadata><dc:creator>Bell, Ann</dc:creator></metadata>"
        f"<manifest>{items}</manifest><spine>{spine}</spine><guide>{guide}</guide></package>"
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


def word(body, styles=""):
    """A Word file with this body. The main part has a name of its own, as Word Online gives it."""
    spaces = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        'xmlns:m="urn:m" xmlns:mc="urn:mc" xmlns:r="urn:r"'
    )

    def links(**targets):
        rows = (f'<Relationship Id="{k}" Type="a/{k}" Target="{t}"/>' for k, t in targets.items())
        return f"<Relationships>{''.join(rows)}</Relationships>"

    note = f"<w:footnote><w:p>{run('An editor wrote this')}</w:p></w:footnote>"
    return zipped(
        {
            "_rels/.rels": links(officeDocument="/word/main.xml"),
            "word/_rels/main.xml.rels": links(styles="s.xml", footnotes="n.xml", aFChunk="c.html"),
            "word/main.xml": f"<w:document {spaces}><w:body>{body}</w:body></w:document>",
            "word/s.xml": f"<w:styles {spaces}>{styles}</w:styles>",
            "word/n.xml": f"<w:footnotes {spaces}>{note}</w:footnotes>",
        }
    )


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{result}{end}"


_BOX = f"<w:txbxContent><w:p>{run('In a box')}</w:p></w:txbxContent>"
WORD_WITH_EVERYTHING = (
    f"<w:p>{field(' TOC ', field('PAGEREF a', run('iv')) + '</w:p><w:p>' + run('Storm'))}</w:p>"
    f"<w:p>{run('one')}<w:r><w:ptab/></w:r>{field('REF b', run('two'))}"
    f"<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>{run('three ')}{run('secret ', '<w:vanish/>')}"
    f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{_BOX}</w:drawing></mc:Choice>"
    f"<mc:Fallback><w:pict>{_BOX}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    f"<w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:ins>{run('four')}</w:ins></w:p>"
    '<w:altChunk r:id="aFChunk"/>'
)


def shown(lines, head=""):
    """The operators that set lines on a PDF's page, under a head that is marked as an artifact."""
    text = [f"BT /F 9 Tf 9 {700 - 12 * n} Td ({line}) Tj ET" for n, line in enumerate(lines)]
    marked = f"/Artifact <</Type/Pagination>> BDC BT /F 9 Tf 9 750 Td ({head}) Tj ET EMC"
    return "\n".join([marked] * bool(head) + text)


def drawn_pdf(streams, password=None):
    """A page for each stream of operators. None gives a page that cannot be unpacked."""
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def table(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    names = {"Subtype": "/Type1", "BaseFont": "/Helvetica", "Encoding": "/WinAnsiEncoding"}
    font, writer = table(**{key: NameObject(name) for key, name in names.items()}), PdfWriter()
    for stream in streams:
        page, content = writer.add_blank_page(600, 800), DecodedStreamObject()
        content.set_data((stream or "x").encode("cp1252"))
        if stream is None:
            content[NameObject("/Filter")] = NameObject("/NoSuchDecode")
        page.update(table(Resources=table(Font=table(F=font))))
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(data := io.BytesIO())
    return data.getvalue()


def _marked(pages, page, line, word, first=1):
    """Fill templates for a page, a line and a word from pages that are lists of lines."""

    def words(text):
        return line.format("".join(word.format(escape(each)) for each in text.split()))

    return "".join(page.format(n, "".join(map(words, p))) for n, p in enumerate(pages, first))


def alto(pages, first=1):
    page = '<Page PHYSICAL_IMG_NR="{}"><PrintSpace><TextBlock>{}</TextBlock></PrintSpace></Page>'
    return alto_of(_marked(pages, page, "<TextLine>{}</TextLine>", '<String CONTENT="{}"/>', first))


def alto_of(pages, head=""):
    space = "http://www.loc.gov/standards/alto/ns-v4#"
    about = "<Description><MeasurementUnit>pixel</MeasurementUnit></Description>"
    return f'<alto xmlns="{space}">{about}{head}<Layout>{pages}</Layout></alto>'


def hocr(pages, first=0):
    page = "<div class='ocr_page' title='ppageno {}'><p class='ocr_par'>{}</p></div>"
    line, word = "<span class='ocr_line'>{}</span>", "<span class='ocrx_word'>{}</span>"
    return f"<html><body>{_marked(pages, page, line, word, first)}</body></html>"


def page_xml(pages):
    page = '<Page><TextRegion id="r{}">{}</TextRegion></Page>'
    word = "<Word><TextEquiv><Unicode>{}</Unicode></TextEquiv></Word>"
    return f"<PcGts>{_marked(pages, page, '<TextLine>{}</TextLine>', word)}</PcGts>"


def djvu(pages):
    page = '<OBJECT usemap="p{}"><HIDDENTEXT><PARAGRAPH>{}</PARAGRAPH></HIDDENTEXT></OBJECT>'
    body = _marked(pages, page, "<LINE>{}</LINE>", "<WORD>{}</WORD>")
    return f'<?xml version="1.0"?>\n<!DOCTYPE DjVuXML>\n<DjVuXML><BODY>{body}</BODY></DjVuXML>'


def mets(names):
    files = (f'<file ID="{n}"><FLocat x:href="alto/{n}"/></file>' for n in sorted(names))
    pages = (f'<div><fptr FILEID="{name}"/></div>' for name in names)
    return (
        f'<mets xmlns:x="http://www.w3.org/1999/xlink"><fileSec>{"".join(files)}</fileSec>'
        f'<structMap TYPE="physical"><div>{"".join(pages)}</div></structMap></mets>'
    )


OCR = {"alto": alto, "hocr": hocr, "page": page_xml, "djvu": djvu}

TREEBANK = """<treebank xml:lang="lat"><header><author>Ann Bell</author></header><body>
<sentence id="1" subdoc="1.1"><word form="Arma" lemma="arma1" postag="n-p---na-"/>
<word form="virum" lemma="vir1" postag="n-s---ma-"/><word form="-que" lemma="-que1" postag="c--"/>
<word form="," lemma="comma1" postag="u--"/><word form="est" lemma="sum1" artificial="elliptic"/>
</sentence><sentence id="2" subdoc="1.2"><word form="c" lemma="que1" postag="c--"/>
<word form="ne" lemma="ne1" postag="d--"/><word form="fundat" lemma="fundo2" postag="v3spia---"/>
<word form="[0]"/></sentence></body></treebank>"""
PEDECERTO = """<document><head><author>Bell</author></head><body><division title="1">
<line name="1"><word>Arma</word><word>cano</word></line><line name="2"><word>nunc</word></line>
</division></body></document>"""
WIKISOURCE = """<html lang="en"><body><div id="mw-head">Log in</div><h1>The Mill</h1>From Wikisource
<div id="mw-content-text"><div class="mw-parser-output" lang="la">
<div id="headerContainer" class="ws-noexport">Next chapter</div>
<h2>Arma<span class="mw-editsection">[edit]</span></h2>
<p>ca<span class="pagenum ws-pagenum">[ix]</span>no<sup class="reference">[a]</sup></p>
<ol class="references"><li>A note</li></ol><div class="licenseContainer">Public domain</div></div>
<div class="printfooter">Retrieved from</div></div><footer>Privacy</footer></body></html>"""
_RULE = "-" * 55
# Each is a file, its language, its tokens, and how its last token is cited.
COLLECTIONS = {
    "aozora": (
        f"水車\r\n山田太郎\r\n\r\n{_RULE}\r\n【テキスト中に現れる記号について】\r\n\r\n"
        f"《》：ルビ\r\n（例）川《かわ》\r\n{_RULE}\r\n\r\n［＃３字下げ］古い｜水車《すいしゃ》を"
        "※［＃「てへん＋劣」、第3水準1-84-77］る［＃「※［＃「口＋世」、U+546D］」に傍点］\r\n\r\n"
        "底本：「全集」書房\r\n入力：某\r\n",
        "ja",
        "古 い 水 車 を 挘 る",
        "line 11",
    ),
    "aozora-bare": ("川《かわ》だ。\n\n底本：「全集」\n", "ja", "川 だ", "line 1"),
    "openiti": (
        "######OpenITI#\n#META# 010.AuthorNAME\t:: فلان\n#META#Header#End#\n### |EDITOR|\n"
        "# مقدمة المحقق\n### | AUTO باب\n# جلس @QB@ الرجل @QE@ ms012 PageV01P007\n"
        "~~ثم @YD250 %~% قام PageV01P008\n",
        "ar",
        "باب جلس الرجل ثم قام",
        "page 8",
    ),
    "kanripo": (
        "#-*- mode: mandoku-view; -*-\n#+TITLE: 水磨記\n<pb:KR9z9999_WYG_001-1a>¶\n** 山\n"
        "下(注文/小字)有&KR0001;¶\n# src: note\n水<pb:KR9z9999_WYG_001-1b>橋¶\n",
        "zh",
        "山 下 有 水 橋",
        "page 1-1b",
    ),
    "cbeta": (
        "#----\n#【經文資訊】大藏經 第 1 冊\n#----\n\nNo. 9 [Nos. 8]\n山[1]下[＊]有水\n\n"
        "    [1] 下【大】，上【宋】\n",
        "zh",
        "山 下 有 水",
        "line 6",
    ),
    "sefaria": (
        "Mill\nטחנה\nmerged\nhttps://example.org/Mill\nThis file contains merged sections from:\n"
        "-A version\n\nMill\n\n\nChapter 1\n\nThe L<small>ORD</small> rose\n\nChapter 2\n\n"
        'and<sup class="footnote-marker">a</sup><i class="footnote">Or <i>so</i> it is.</i> '
        'went<sup class="endFootnote">-a</sup>',
        "en",
        "the lord rose and went",
        "chapter 2",
    ),
}
