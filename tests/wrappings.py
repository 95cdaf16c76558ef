"""An article's paragraphs as several kinds of CMS store them. The wrappings are model-written."""

import html
import re
from html.entities import codepoint2name

WRAPPING_WORDS = re.compile(
    "Dubravec|Lončarek|Zrinščak|PIXSELL|pingvin|vulkan|class|caption|align|embed|wp-|nbsp|https"
    "|Hina|Pročitaj|tracker|Podijeli|window|slika_|Mso",
    re.IGNORECASE,
)
_HEADLINES = ("Pingvini stigli na Zrinščak", "Vulkan se budi, pingvini bježe")
_CYRILLIC = dict(
    zip(
        "lj nj dž a b v g d đ e ž z i j k l m n o p r s t ć u f h c č š".split(),
        "љњџабвгдђежзијклмнопрстћуфхцчш",
        strict=True,
    )
)


def _every_ninth_word(paragraph, form):
    words = paragraph.split(" ")
    return " ".join(
        form.format(word) if place % 9 == 4 and word.isalpha() else word
        for place, word in enumerate(words)
    )


def _among(paragraphs, insert):
    return [*paragraphs[:2], insert, *paragraphs[2:]]


def block_editor(paragraphs):
    blocks = [
        "<!-- wp:paragraph -->\n<p>"
        + _every_ninth_word(html.escape(paragraph), "<strong>{}</strong>")
        + "</p>\n<!-- /wp:paragraph -->"
        for paragraph in paragraphs
    ]
    figure = (
        '<!-- wp:image {"id":7} --><figure class="wp-block-image alignwide"><img src="slika_7.jpg" '
        'alt="a > b"/><figcaption>Foto: Mirko Dubravec/PIXSELL</figcaption></figure>'
    )
    also = f'<p><b>Pročitajte još:</b> <a href="https://example.com/1">{_HEADLINES[0]}</a></p>'
    return "\n\n".join([figure, *_among(blocks, also), "<p>(Hina)</p>"])


def shortcodes(paragraphs):
    caption = (
        '[caption id="attachment_7" align="alignleft"]<img class="size-full" src="slika_7.jpg" /> '
        "Snimio: Mirko Dubravec[/caption]"
    )
    body = _among([html.escape(p) for p in paragraphs], "[embed]https://example.com/v[/embed]")
    return "\r\n\r\n".join(["Piše: Vida Lončarek", caption, *body, '[gallery ids="1,2"]'])


def pasted_from_word(paragraphs):
    def escaped(paragraph):
        return "".join(
            f"&{codepoint2name.get(ord(char), f'#{ord(char)}')};" if ord(char) > 127 else char
            for char in html.escape(paragraph)
        ).replace(" u ", " u&nbsp;")

    style = "<!--[if gte mso 9]><xml><w:View>Normal</w:View></xml><![endif]--><style>p{}</style>"
    return style + "".join(
        f"<P class=MsoNormal><span lang='HR'>{escaped(p)}<o:p></o:p></span>" for p in paragraphs
    )


def page_fragment(paragraphs):
    links = "".join(f'<li><a href="/{n}">{title}</a></li>' for n, title in enumerate(_HEADLINES))
    body = _among(
        [_every_ninth_word(html.escape(p), '<a href="/tag?a=1&amp;b">{}</a>') for p in paragraphs],
        f'<div class="related-articles"><ul>{links}</ul></div>'
        '<script>window.tracker = "<p>vulkan</p>";</script>',
    )
    return (
        '<article class="post"><div class="byline"><a href="/a">Vida Lončarek</a></div>'
        f'{"<br><br>".join(body)}<div class="share-buttons">Podijeli</div></article>'
    )


def escaped_feed(paragraphs):
    return html.escape(block_editor(paragraphs))


def markdown(paragraphs):
    links = "\n".join(f"- [{title}](https://example.com/a_b)" for title in _HEADLINES)
    body = _among([_every_ninth_word(p, "**{}**") for p in paragraphs], f"### Vezano\n\n{links}")
    head = "---\nauthor: Vida Lončarek\ndraft: false\n---\n\n![Pingvini](slike/slika_7.jpg)"
    return "\n\n".join([head, *body])


WRAPPINGS = (block_editor, shortcodes, pasted_from_word, page_fragment, escaped_feed, markdown)


def in_cyrillic(text):
    """A word with a letter that Serbian lacks stays in Latin letters."""

    def letter(latin):
        cyrillic = _CYRILLIC[latin[0].lower()]
        return cyrillic.upper() if latin[0][0].isupper() else cyrillic

    def word(latin):
        spelt = re.sub(f"(?i:{'|'.join(_CYRILLIC)})", letter, latin[0])
        return spelt if re.fullmatch("[Ѐ-ӿ]+", spelt) else latin[0]

    return re.sub(r"[^\W\d_]+", word, text)
