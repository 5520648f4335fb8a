"""What a page's script makes of its timeline."""


def sheets_after_each_entry(timeline):
    seats = {}
    for step in timeline.steps:
        for group, who, splices in step:
            sheet = seats.setdefault((group, who), [])
            for start, removed, *added in splices:
                sheet[start : start + removed] = added
        yield ["".join(timeline.pieces[at] for at in sheet) for _, sheet in sorted(seats.items()) if sheet]
