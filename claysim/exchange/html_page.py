"""The page that an HTML post is set in."""

import html


def page(title: str, body: str) -> str:
    """Return a whole HTML file. The title is plain text, and the body is HTML."""
    return _PAGE.format(title=html.escape(title), style=_STYLE, body=body)


_PAGE = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}</body>
</html>
"""

_STYLE = """\
:root { color-scheme: light dark }
body { font: 16px/1.7 Inter, system-ui, sans-serif; max-width: 42rem; margin: 3rem auto; padding: 0 1rem }
h1 { line-height: 1.2; margin: 0 }
h2 { font-size: .8rem; letter-spacing: .08em; text-transform: uppercase; opacity: .7; margin: 1.5rem 0 .25rem }
ul { list-style: none; margin: 0; padding: 0 0 0 1rem; border-left: 2px solid #8884 }
kbd { font: 600 .85em system-ui, sans-serif; padding: .1em .45em; border: 1px solid #8888; border-radius: .3em }
pre { line-height: 1.3; overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .6rem; border-bottom: 1px solid #8884; text-align: left }
.figure { text-align: right }
.bracket { display: flex; overflow-x: auto; font-size: .85rem; line-height: 1.3 }
.branch { display: flex; align-items: center; justify-content: flex-end }
.branch > span { width: 6rem; margin: .2rem 0; padding: .3rem .5rem; overflow-wrap: anywhere; font-weight: 600 }
.branch > span { border: 1px solid #8888; border-radius: .4rem }
.branch > .out { font-weight: 400; opacity: .6 }
.bracket > .branch > span { border: 2px solid light-dark(#a8481f, #f0a078) }
.feeders { display: flex; flex-direction: column; margin-right: .5rem; position: relative }
.feeders::after { content: ""; position: absolute; top: 50%; left: 100%; width: .5rem; border-top: 1px solid #888 }
.feeders > .branch { position: relative; padding-right: .5rem }
.feeders > .branch::after { content: ""; position: absolute; right: 0; width: .5rem; height: 50%; border: 0 solid #888 }
.feeders > :first-child::after { top: 50%; border-width: 1px 1px 0 0 }
.feeders > :last-child::after { bottom: 50%; border-width: 0 1px 1px 0 }
footer { margin-top: 2rem }
.quiet { opacity: .7 }
.side0 { color: light-dark(#a8481f, #f0a078) }
.side1 { color: light-dark(#1d6a96, #7cc4ee) }
.side2 { color: light-dark(#2b7040, #86d39e) }
.side3 { color: light-dark(#7a44a8, #cba4ee) }
"""
