"""This module lists the words that say what a number in a name counts.

All the words are in lower case, without accents.
"""

# These divisions are found only inside one work.
CHAPTER_WORDS = frozenset(
    """chapter chapters chap chapt chp chpt ch chapitre kapitel kap capitolo capitulo cap caput
    hoofdstuk rozdzial глава act acte akt atto acto actus aufzug scene szene scena canto chant
    gesang stave fitt section sect abschnitt page pages seite folio chunk segment installment
    instalment episode κεφαλαιο κεφαλαιον ραψωδια 回 章""".split()
)
# These divisions are larger. In a collection, such as Plato's letters, each may be a whole work.
VOLUME_WORDS = frozenset(
    """part parts pt partie parte pars teil theil deel czesc часть volume volumes vol vols volumen
    tome tomo tomus tom том band bd μερος τομος 卷""".split()
)
# "Book 2" is a division after a title, but after an author's name it may be his second book.
BOOK_WORDS = frozenset(
    "book books bk buch livre libro liber lib livro boek ksiega книга βιβλιο βιβλιον".split()
)
PART_WORDS = CHAPTER_WORDS | VOLUME_WORDS | BOOK_WORDS

# "No. 10" numbers a work, whatever the title before it.
NUMBER_WORDS = frozenset("no nr num number numero nummer op opus".split())
_KINDS_OF_WORK = """letter epistle epistula epistulae epistola epistolae epist ep epp brief briefe
    lettre lettera lettere carta speech speeches address addresses oration oratio orationes orat
    or rede reden discours discourse declamation philippic philippica philippicae olynthiac
    catilinarian inaugural sotu lecture sermon sermo sermones homily homilies homilia predigt
    predigten ode carmen carmina poem poeme gedicht gedichte sonnet psalm hymn song ballad elegy
    elegies eclogue idyll epigram satire sat fable olympian pythian nemean isthmian essay essai
    paper article editorial column review report tract pamphlet treatise dialogue story stories
    tale novel novella roman play drama tragedy comedy comedies tragedies work werk text txt
    doc document file item piece post blog email mail message tweet entry issue opinion known
    unknown disputed federalist fed antifederalist spectator tatler rambler idler guardian"""
WORK_WORDS = frozenset(word + ending for word in _KINDS_OF_WORK.split() for ending in ("", "s"))

# These parts of a work have no number.
UNNUMBERED_PARTS = frozenset(
    """preface prologue epilogue introduction intro conclusion appendix foreword afterword
    prelude finale postscript proem praefatio praef pr prolog epilog vorwort vorrede nachwort
    einleitung last final""".split()
)
# These folders only sort files, and name neither an author nor a title.
PLAIN_FOLDERS = frozenset(
    """text texts txt corpus corpora data tei xml raw plain clean files downloads src source sources
    train training test primary_set secondary_set reference_set test_set""".split()
)
SMALL_WORDS = frozenset("the a an of and de la le les der die das el il by".split())
