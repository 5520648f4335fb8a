"""A story as one web page, with no script and no record in it."""

from collections.abc import Iterator

from rollbook.domain.kernel.messages import listed
from rollbook.domain.views.story import Story
from rollbook.infrastructure.present.html import rendering
from rollbook.infrastructure.present.html.assets import without_script
from rollbook.infrastructure.present.markdown.story import story_command


def story_page(story: Story, for_gm: bool) -> Iterator[bytes]:
    template = rendering.templates().get_template("story.html")
    chunks = template.generate(
        story=story,
        for_gm=for_gm,
        command=story_command(for_gm),
        listed=listed,
        closing=[rendering.sheet_html(sheet) for sheet in story.sheets],
        **without_script("story.css"),
    )
    return (chunk.encode() for chunk in chunks)
