"""The files that a statement tells a solution to read and write, as at NOIP.

They never decide a verdict: Luogu keeps such sentences, but judges by the standard streams.
"""

import re

_MARKUP = re.compile(r"""</?\w+[^<>\n]*>|\\(?:text|math)[a-z]*|[`*${}\\"'“”「」【】]""")
_NAME = r"[\s:：(（]*_?([A-Za-z0-9][A-Za-z0-9_-]*\.[A-Za-z]{2,3})(?![A-Za-z0-9])"
_IS_CALLED = r"(?:\s*(?:名称?|name))?\s*(?:为|是|is)?"
_INPUT = r"从\s*文件|输入文件|from (?:the )?file|input(?: format)?[\s(]*file"
_OUTPUT = r"[到至]\s*文件|输出文件|to (?:the )?file|output(?: format)?[\s(]*file"


def stated_files(text: str) -> tuple[str, str] | None:
    """The input's and the output's. Several names for one of them are those of samples."""
    plain = _MARKUP.sub("", text)
    if "文件" not in plain and "file" not in plain.lower():
        return None
    inputs, outputs = (
        set(re.findall(f"(?i)(?:{words}){_IS_CALLED}{_NAME}", plain)) for words in (_INPUT, _OUTPUT)
    )
    return (inputs.pop(), outputs.pop()) if len(inputs) == len(outputs) == 1 else None


def files_comment(files: tuple[str, str]) -> str:
    """For a saved spec, from which `stated_files` reads them again."""
    return f"# The statement names the input file {files[0]} and the output file {files[1]}."
