#!/usr/bin/env python3
"""Converts the manual's pages to one DocBook part, for gtk-doc.

Usage: manual.py OUTPUT SYMBOLS PAGE...

It knows the Markdown that the pages use: headings, paragraphs, flat lists,
tables, fenced code, images, and inline code, emphasis and links.
"""

import re
import sys
from pathlib import Path
from typing import Iterator
from xml.sax.saxutils import escape, quoteattr

# Without it, ids are not known as such, and links to them are dropped.
DOCTYPE = ('<!DOCTYPE part PUBLIC "-//OASIS//DTD DocBook XML V4.3//EN" '
           '"http://www.oasis-open.org/docbook/xml/4.3/docbookx.dtd">')
INLINE = re.compile(r"`([^`]+)`|\[([^]]+)\]\(([^)]+)\)|\*\*(.+?)\*\*|\*(.+?)\*")
BLOCK = re.compile(r"^```.*?^```$|(?:^(?!```)[^\n]+\n?)+", re.M | re.S)


def anchor(page: str, heading: str = "") -> str:
    """The id of a page or a heading, with the slug that Markdown gives it."""
    slug = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"manual-{page}-{slug}".rstrip("-")


class Page:
    def __init__(self, path: Path, functions: set[str]) -> None:
        self.name = path.stem
        self.text = path.read_text(encoding="utf-8")
        self.functions = functions

    def code(self, text: str) -> str:
        literal = f"<literal>{escape(text)}</literal>"
        name = text.removesuffix("()")
        if name not in self.functions:
            return literal
        return f'<link linkend="{name.replace("_", "-")}">{literal}</link>'

    def link(self, label: str, target: str) -> str:
        path, _, heading = target.partition("#")
        if "://" in target:
            return f"<ulink url={quoteattr(target)}>{label}</ulink>"
        if path and not re.fullmatch(r"[\w-]+\.md", path):
            return label  # a file that only the repository has
        return f'<link linkend="{anchor(Path(path).stem or self.name, heading)}">{label}</link>'

    def inline(self, text: str) -> str:
        out = ""
        while match := INLINE.search(text):
            code, label, target, strong, emphasis = match.groups()
            out += escape(text[:match.start()])
            if code:
                out += self.code(code)
            elif label:
                out += self.link(self.inline(label), target)
            else:
                role = ' role="strong"' if strong else ""
                out += f"<emphasis{role}>{self.inline(strong or emphasis)}</emphasis>"
            text = text[match.end():]
        return out + escape(text)

    def row(self, line: str) -> str:
        cells = re.split(r"(?<!\\)\|", line.strip())[1:-1]
        texts = (self.inline(cell.strip().replace("\\|", "|")) for cell in cells)
        return "<row>" + "".join(f"<entry>{text}</entry>" for text in texts) + "</row>"

    def block(self, text: str) -> str:
        lines = text.splitlines()
        if text.startswith("```"):
            return "<programlisting>" + escape("\n".join(lines[1:-1])) + "</programlisting>"
        if text.startswith("|"):
            return (
                f'<informaltable><tgroup cols="{lines[1].count("|") - 1}">'
                f"<thead>{self.row(lines[0])}</thead>"
                f"<tbody>{''.join(map(self.row, lines[2:]))}</tbody></tgroup></informaltable>"
            )
        if text.startswith("- "):
            items = (self.inline(item) for item in re.split(r"^- ", text, flags=re.M)[1:])
            listed = "".join(f"<listitem><para>{item}</para></listitem>" for item in items)
            return f"<itemizedlist>{listed}</itemizedlist>"
        if image := re.fullmatch(r"!\[.*\]\((.+)\)", text.strip()):
            return f"<para><inlinegraphic fileref={quoteattr(image[1])}/></para>"
        return f"<para>{self.inline(text)}</para>"

    def convert(self) -> Iterator[str]:
        open_tags: list[str] = []
        for text in BLOCK.findall(self.text):
            heading = re.fullmatch(r"(#+) (.*)", text.strip())
            if not heading:
                yield self.block(text)
                continue

            level = len(heading[1])
            while len(open_tags) >= level:
                yield f"</{open_tags.pop()}>"
            open_tags.append("chapter" if level == 1 else "simplesect" if level > 2 else "sect2")
            name = anchor(self.name, heading[2] if level > 1 else "")
            yield f'<{open_tags[-1]} id="{name}"><title>{self.inline(heading[2])}</title>'
        yield from (f"</{tag}>" for tag in reversed(open_tags))


def main(output: str, symbols: str, *pages: str) -> None:
    functions = set(Path(symbols).read_text(encoding="utf-8").split())
    parts = [part for page in pages for part in Page(Path(page), functions).convert()]
    lines = [DOCTYPE, '<part id="manual"><title>Manual</title>', *parts, "</part>"]
    Path(output).write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
