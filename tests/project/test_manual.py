#!/usr/bin/env python3
import re
import unittest

from tree import HEADERS, SOURCE, public_names

PAGES = [SOURCE / "README.md", SOURCE / "CHANGELOG.md", SOURCE / "CONTRIBUTING.md",
         *sorted(SOURCE.glob("docs/*.md"))]
INTERNAL_NAMES = {"GASSOC_DEBUG", "gassoc_dep", "GassocCallback",
                  "GassocMember", "GassocMemberClass"}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)


def without_indentation(text):
    return "\n" + "\n".join(line.strip() for line in text.splitlines()) + "\n"


EXAMPLES = [without_indentation(path.read_text())
            for path in SOURCE.glob("docs/examples/**/*.*") if path.suffix != ".pyc"]


def is_in_an_example(code):
    return any(without_indentation(code) in example for example in EXAMPLES)


def slugs(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), flags=re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def test_reference_has_examples(self):
        sources = "".join(p.read_text() for p in SOURCE.glob("gassoc/**/gassoc-*.[ch]*"))
        macros = set(re.findall(r"^#define (GASSOC_\w+)\(", HEADERS, flags=re.M)) & public_names()
        comments = re.findall(r"^/\*\*\n \* ([\w:-]+?):?\n(.*?)^ \*/", sources, flags=re.M | re.S)
        wanted = {name: text for name, text in comments if name in macros or "SECTION" in name}
        self.assertGreater(len(wanted), len(macros))
        for name, text in wanted.items():
            with self.subTest(name):
                blocks = re.findall(r"\|\[.*?\n(.*?)^ \* \]\|", text, flags=re.M | re.S)
                self.assertTrue(blocks)
                for block in blocks:
                    self.assertTrue(is_in_an_example(re.sub(r"^ \*", "", block, flags=re.M)))

    def test_code_comes_from_the_examples(self):
        for page in PAGES:
            for language, code in FENCE.findall(page.read_text()):
                if language not in ("sh", "text"):
                    with self.subTest(page.name, code=code):
                        self.assertTrue(is_in_an_example(code))

    def test_every_example_is_in_a_build_file(self):
        builds = "".join(p.read_text() for d in ("docs", "tests")
                         for p in SOURCE.glob(f"{d}/**/meson.build"))
        for path in SOURCE.glob("docs/examples/**/*.*"):
            if path.suffix in (".c", ".py", ".js", ".vala"):
                with self.subTest(path.name):
                    self.assertTrue(path.name in builds or f"'{path.stem}'" in builds)

    def test_links(self):
        for page in PAGES:
            for link in re.findall(r"\]\(([^)]+)\)", FENCE.sub("", page.read_text())):
                path, _, heading = link.partition("#")
                target = page.parent / path if path else page
                with self.subTest(page.name, link=link):
                    self.assertTrue("://" in link or target.exists())
                    self.assertTrue(not heading or heading in slugs(target))

    def test_names_exist(self):
        known = public_names() | INTERNAL_NAMES
        for page in PAGES:
            named = re.findall(r"\b(?:gassoc_|GASSOC_|Gassoc[A-Z])\w+", page.read_text())
            with self.subTest(page.name):
                self.assertEqual(set(named) - known, set())

    def test_every_page_is_listed(self):
        for page in PAGES[3:]:
            self.assertIn(f"(docs/{page.name})", PAGES[0].read_text())
            self.assertIn(f"'{page.name}'", (SOURCE / "docs/meson.build").read_text())

    def test_versions_agree_with_the_build(self):
        build = (SOURCE / "meson.build").read_text()
        self.assertIn("GLib " + re.search(r"glib_version = '(.*)'", build)[1], PAGES[0].read_text())
        self.assertIn("## " + re.search(r"  version: '(.*)'", build)[1], PAGES[1].read_text())


unittest.main()
