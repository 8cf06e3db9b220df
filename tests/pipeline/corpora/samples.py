"""Four verses of Matthew in each format of Bible."""

import struct
import zlib

PBC = "# title: Habari\n# licence: CC BY-SA 4.0\n40001001\tmoja mbili\n40001002\t\n40001004\tnne\n"
VERSES = {40001001: "moja mbili", 40001002: "", 40001004: "nne"}
USFM = r"""\id MAT
\h Mathayo
\c 1
\s1 Kichwa
\p
\v 1-2 \w moja|strong="G1"\w*\f + \ft maelezo\f*
\q1 mbili \rq Isa 7:14\rq*
\s Kichwa tena
\v 4 \wj nne\wj*\x - \xt Gen 1:1\x*
"""
ZEFANIA = """<XMLBIBLE><INFORMATION><language>SWA</language><rights>Public Domain</rights>
</INFORMATION><BIBLEBOOK bnumber="40"><CHAPTER cnumber="1"><CAPTION>Kichwa</CAPTION>
<VERS vnumber="1" enumber="2"><gr str="1">moja</gr><BR/>mbili<NOTE>maelezo</NOTE></VERS>
<VERS vnumber="3"/><VERS vnumber="4">nne</VERS></CHAPTER></BIBLEBOOK></XMLBIBLE>"""


def sword(compress=zlib.compress):
    first = b'<title>Kichwa</title><w lemma="strong:G1">moja</w><note>maelezo</note> mbili'
    block = compress(first + b"nne")
    # Four records of headings come before Matthew 1:1, and 1:2 is a link to it.
    places = [(0, 0)] * 4 + [(0, len(first))] * 2 + [(0, 0), (len(first), 3)]
    return {
        "mods.d/x.conf": "[X]\nDataPath=./x/\nModDrv=zText\nLang=sw\nEncoding=UTF-8\n",
        "x/nt.bzz": block,
        "x/nt.bzs": struct.pack("<III", 0, len(block), len(first) + 3),
        "x/nt.bzv": b"".join(struct.pack("<IIH", 0, *place) for place in places),
    }


EBIBLE = {
    "metadata/vref.txt": "MAT 1:1\nMAT 1:2\nMAT 1:3\nMAT 1:4\nTOB 1:1\n",
    "metadata/ebible_status.csv": "languageCode,translationId,licence_Licence_Type\nswh,x,by-nd\n",
    "corpus/swh-x.txt": "moja mbili\n<range>\n\nnne\nTobiti\n",
}
CES = '<cesDoc><language iso639="ger"/><seg id="b.GEN.1.1">\n Am Anfang </seg></cesDoc>'
TABLE = {"verses.txt": "# a\n1|1|1|¶ ‹Am{H7225} Anfang›||\n", "info.json": '{"lang_short":"de"}'}


def tagged(language, verses):
    """A file of the tagged Parallel Bible Corpus."""
    lines = [
        "# The following data is shared under a CC BY-NC-SA 4.0 license.",
        "## Original PBC metadata:\t# year_short:\t# english_title: The Bible in Swahili"
        "\t# copyright_short: Public Domain\t# notes:",
        "",
    ]
    for verse, text in verses.items():
        lines += [f"# sent_id = {verse}", "# eng_text = One", f"# {language}_text = {text}"]
        lines += [f"{n}\t{word}\t{word}\tunk" + "\t_" * 6 for n, word in enumerate(text.split(), 1)]
        lines.append("")
    return "\n".join(lines) + "\n"
