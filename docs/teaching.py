"""Writes the lesson's pages from dtree_core/teach/plan.py: `python docs/teaching.py`."""

from pathlib import Path

from dtree_core.base.i18n import _, language
from dtree_core.teach.plan import ADVICE, PLANS, Plan

FILES = {"en": "teaching.md", "zh": "teaching.zh.md"}
HEADINGS = {"en": "| Minutes | Open | Do |", "zh": "| 分钟 | 打开 | 做什么 |"}
FRAMES = {
    "en": """# {title}

Run `dtree` and open its **Lesson** page, or follow the links below. [中文](teaching.zh.md)

{advice}

{table}

This command makes such homework too:

```sh
dtree worksheet -n 30 -o homework
```

{later}

If the class is to follow on their own devices, see [hosting](hosting.md).
""",
    "zh": """# {title}

运行 `dtree` 并打开**教案**页，或点击下面的链接。[English](teaching.md)

{advice}

{table}

{later}

如果学生要在自己的设备上跟着做，请看[部署说明](hosting.md)（英文）。
""",
}


def table(plan: Plan, code: str) -> str:
    suffix = "" if code == "en" else f"&lang={code}"
    return f"{HEADINGS[code]}\n|---|---|---|\n" + "\n".join(
        f"| {minutes} | [{_(part.title)}](http://localhost:8501{part.link}{suffix}) "
        f"| {_(part.task)} |"
        for minutes, part in plan.timetable()
    )


def page(code: str) -> str:
    first, *later = PLANS.values()
    with language(code):
        return FRAMES[code].format(
            title=_(first.title),
            advice=_(ADVICE),
            table=table(first, code),
            later="\n\n".join(f"## {_(plan.title)}\n\n{table(plan, code)}" for plan in later),
        )


if __name__ == "__main__":
    for code, name in FILES.items():
        Path(__file__).with_name(name).write_text(page(code), "utf-8")
