"""Print the syntax trees of a batch of sources. Nothing in them is run.

Each source comes as its size on a line, then its bytes. Each tree leaves in
preorder, as records "depth role kind start end text" that end in NUL, and one
more NUL after the last. Offsets count the bytes of the source as given. The
arguments are the most parts that a source may have, and then the jobs to do:
"compile", "tree" or both.
"""
import _ast  # the same classes as ast, without the time that it takes to import
import gc
import sys

LARGE = 256 << 10
TEXT = {"id", "attr", "name", "arg", "module"}
SKIPPED = {"type_comment", "type_ignores", "kind", "simple", "conversion"}
FIELDS: "dict[str, list[str]]" = {}  # those of each kind of node that matter, last first


def thinned(source: bytes) -> bytes:
    """Blank most of each long run of plain values, keeping every offset and line.

    The parser takes a kilobyte for each item of a literal, and no check needs them all.
    """
    import re
    number = rb"-?(?:0|[1-9]\d*)(?:\.\d+)?"
    plain = rb"[ !$-&(-\[\]-~]*"  # ASCII without quotes, backslashes and #
    value = rb"(?:%b|None|True|False|'%b'|\"%b\")" % (number, plain, plain)
    row = rb"(?:%b, ?){0,8}%b?" % (value, value)
    pairs = rb"(?:%b: ?%b(?:, ?|(?=\}))){0,8}" % (value, value)
    item = rb"\s*(?:%b|\(%b\)|\[%b\]|\{%b\})," % (value, row, row, pairs)
    blanks = bytes(byte if byte in b"\r\n" else ord(" ") for byte in range(256))
    run = re.compile(rb"(,%b)((?:%b){8,256})" % (item, item))
    return run.sub(lambda found: found[1] + found[2].translate(blanks), source)


def parts(code: bytes) -> int:
    """Count words, operators and opening brackets, which is about the size of the tree."""
    marks = bytes(byte for byte in range(128) if not chr(byte).isalnum() and chr(byte) != "_")
    words = code.translate(bytes.maketrans(marks, b" " * len(marks))).split()
    signs = len(code) - len(code.translate(None, b"([{+-*/%@&|^~<>"))
    return signs + code.count(b"...") + len(words)


def exceeds(source: bytes, most: int) -> bool:
    """Tell whether the source has too many parts. A comment has none, and a string is one."""
    if parts(source) + source.count(b"'") + source.count(b'"') <= most:
        return False
    import re
    long = rb"QQQ(?:[^\\Q]+|\\.|Q(?!QQ))*(?:QQQ)?"
    short = rb"Q(?:[^\\Q\r\n]+|\\\r\n|\\.)*Q?"
    strings = [form.replace(b"Q", quote) for form in (long, short) for quote in (b"'", b'"')]
    prose = re.compile(rb"#[^\r\n]*|" + b"|".join(strings), re.DOTALL)

    def shortened(found: "re.Match[bytes]") -> bytes:
        if found[0].startswith(b"#"):
            return b""
        prefix = source[max(0, found.start() - 2):found.start()].lower()
        may_hold_code = b"{" in found[0] and (b"f" in prefix or b"t" in prefix)
        return found[0] if may_hold_code else b" s "

    return parts(prose.sub(shortened, source)) > most


def dump(source: bytes, most: int, jobs: "list[str]") -> "list[str]":
    if len(source) > LARGE:
        source = thinned(source)
        if exceeds(source, most):
            return ["0  TooLarge   \0"]
    if "compile" in jobs:
        # Only the compiler refuses such things as an await outside an async def.
        compile(source, "", "exec", dont_inherit=True)
    if "tree" not in jobs:
        return ["0  Module   \0"]
    tree = compile(source, "", "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    lines, starts = source.splitlines(True), [0, 0]
    for line in lines:
        starts.append(starts[-1] + len(line))
    coding = "utf-8"
    if not source.isascii() and b"coding" in b"".join(lines[:2]):
        import tokenize
        coding = tokenize.detect_encoding(iter(lines).__next__)[0]

    def recoded(row: int, column: int) -> int:
        """CPython counts columns in UTF-8, whatever the file's encoding."""
        line = lines[row - 1].decode(coding).encode()
        return starts[row] + len(line[:column].decode().encode(coding))

    records = []
    stack: "list[tuple[int, str, object]]" = [(0, "", tree)]
    while stack:
        depth, role, node = stack.pop()
        kind, place, text = type(node).__name__, " ", ""
        if not isinstance(node, _ast.AST):
            records.append(f"{depth} {role} {kind}   {node}\0")
            continue
        if "lineno" in (fields := node.__dict__):
            row, column = fields["lineno"], fields["col_offset"]
            last, end = fields["end_lineno"], fields["end_col_offset"]
            if coding == "utf-8":
                place = f"{starts[row] + column} {starts[last] + end}"
            else:
                place = f"{recoded(row, column)} {recoded(last, end)}"
        if kind == "Name" and type(fields["ctx"]) is _ast.Load:  # the commonest node
            text = fields["id"]
        elif kind == "Constant":
            value = fields["value"]
            if type(value) is str:
                text = "'" + value.replace("\0", "\ufffd")
            else:
                text = hex(value) if type(value) is int else repr(value)
        else:
            if kind not in FIELDS:
                FIELDS[kind] = [name for name in node._fields[::-1] if name not in SKIPPED]
            for name in FIELDS[kind]:
                value = fields.get(name)
                if type(value) is list:
                    for item in value[::-1]:
                        stack.append((depth + 1, name, item))
                elif name in TEXT and type(value) is str:
                    text = value
                elif value and type(value) is not _ast.Load:
                    stack.append((depth + 1, name, value))
        records.append(f"{depth} {role} {kind} {place} {text}\0")
    return records


def main() -> None:
    gc.disable()
    while size := sys.stdin.buffer.readline():
        try:
            records = dump(sys.stdin.buffer.read(int(size)), int(sys.argv[1]), sys.argv[2:])
        except SyntaxError as error:
            records = [f"0  Error {error.lineno or 1}  {error.msg}\0"]
        except (ValueError, RecursionError, MemoryError) as error:
            records = [f"0  Error 1  {str(error) or 'too deeply nested'}\0"]
        sys.stdout.buffer.write(("".join(records) + "\0").encode(errors="replace"))
    sys.stdout.flush()
    # This is os._exit, without importing os. It saves freeing every module.
    __import__("nt" if sys.platform == "win32" else "posix")._exit(0)


main()
