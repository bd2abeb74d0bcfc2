#!/usr/bin/env python3
"""gtk-doc's own check misses a missing Returns, a missing Since, and broken links."""

import re
import unittest

from tree import BUILD, EXPORTED, HEADERS, SOURCE, public_names

REFERENCE = BUILD / "docs/reference"
HTML = {path.name: path.read_text() for path in REFERENCE.glob("html/*.html")}
ANCHORS = {name: set(re.findall(r'<a name="([^"]+)"', text)) for name, text in HTML.items()}
SOURCES = HEADERS + "".join(path.read_text() for path in SOURCE.glob("gassoc/*/*.c"))
COMMENTS = dict(re.findall(r"^/\*\*\n \* (\w+):(.*?)\*/", SOURCES, flags=re.M | re.S))

# By GObject's convention these go without saying.
STANDARD = re.compile(r"gassoc_\w+_(get_type|quark)|GASSOC_TYPE_\w+")
NAMES = sorted(name for name in public_names() if not STANDARD.fullmatch(name))


def prototype(name):
    """The return type and the parameters of a function or a callback, or None."""
    match = re.search(rf"^(?:{EXPORTED}\n|typedef |static inline )"
                      rf"([\w\s*]+)\(?\*?\b{name}\)? \(([^;{{]*)\)(?:;|\n{{)",
                      HEADERS, flags=re.M)
    return match and (match[1].strip(), match[2])


class Reference(unittest.TestCase):
    def test_every_name_is_in_the_html(self):
        anchors = {anchor.removesuffix(":CAPS") for each in ANCHORS.values() for anchor in each}
        self.assertGreater(len(NAMES), 100)
        self.assertEqual([name for name in NAMES if name.replace("_", "-") not in anchors], [])

    def test_gtk_doc_finds_nothing_missing(self):
        undocumented = (REFERENCE / "gassoc-undocumented.txt").read_text()
        self.assertRegex(undocumented, r"\n0 symbols incomplete.\n0 not documented.")
        self.assertEqual((REFERENCE / "gassoc-undeclared.txt").read_text(), "")

    def test_comments_are_complete(self):
        for name in NAMES:
            if re.search(rf"^ \* @{name}: ", SOURCES, flags=re.M):
                continue  # a constant, which its enumeration documents
            with self.subTest(name):
                self.assertRegex(COMMENTS[name], r"\* Since: \d+\.\d+\n")
                if name.startswith("gassoc_") or prototype(name):
                    self.check_function(COMMENTS[name], *prototype(name))

    def check_function(self, comment, returns, parameters):
        self.assertIn("* Thread safety: ", comment)
        self.assertEqual("* Returns: " in comment, returns != "void")
        if returns.endswith("*") or returns in ("gpointer", "GCallback"):
            self.assertRegex(comment, r"\* Returns: .*\(transfer ")
        for held in re.findall(r"(?:GClosure \*|GParamSpec \*|gconstpointer )(\w+)", parameters):
            self.assertRegex(comment, rf"@{held}: .*\(transfer ")

    def test_links_in_the_html(self):
        for name, text in HTML.items():
            for link in re.findall(r'<(?:a [^>]*href|img [^>]*src)="([^"]+)"', text):
                path, _, anchor = link.partition("#")
                if "/" not in path:
                    with self.subTest(name, link=link):
                        self.assertTrue((REFERENCE / "html" / (path or name)).exists())
                        self.assertTrue(not anchor or anchor in ANCHORS[path or name])

    def test_no_markdown_is_left(self):
        for name, text in HTML.items():
            with self.subTest(name):
                self.assertNotRegex(text, r"```|\| --- |(?m:^#+ )")

    def test_no_link_was_dropped(self):
        """A link to a name that does not exist becomes plain text in the HTML."""
        sources = [REFERENCE / "manual.xml", *REFERENCE.glob("xml/gassoc-*.xml")]
        text = "".join(path.read_text() for path in sources)
        wanted = re.findall(r'linkend="((?:gassoc|manual)[^"]*)"', text, flags=re.I)
        self.assertEqual(set(wanted) - set(re.findall(r'id="([^"]+)"', text)), set())
        self.assertIn('href="manual-policies.html"', HTML["manual-getting-started.html"])


unittest.main()
