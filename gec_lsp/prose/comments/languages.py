"""The programming and configuration languages whose comments are read. A language is one row."""

from typing import NamedTuple


class Language(NamedTuple):
    lexer: str
    """One of Pygments' aliases, a name in `lexers.py`, or "python" for `python.py`."""
    marks: str
    """What opens a comment. Those in `CLOSERS` open a block, and any other ends with its line."""
    files: str
    """Extensions and whole file names, in lower case."""
    language_ids: str = ""
    """The names that editors use, besides the language's own."""


CLOSERS = {
    "/*": "*/",
    "/+": "+/",
    "/-": "-/",
    "(*": "*)",
    "{-": "-}",
    "{": "}",
    "<#": "#>",
    "#=": "=#",
    "#|": "|#",
    "#[": "]#",
    "#[[": "]]",
    "--[[": "]]",
    "%{": "%}",
    "###": "###",
    "<!--": "-->",
    "=begin": "=end",
    '"""': '"""',
    "'''": "'''",
}

_C = "// /*"
# A string in single quotes is not read, since a fix could put an apostrophe in it.
_PYTHON = "# \"\"\" '''"

LANGUAGES = {
    "ada": Language("ada", "--", ".ada .adb .ads"),
    "awk": Language("awk", "#", ".awk"),
    "bat": Language("batch", "rem ::", ".bat .cmd", "dosbatch batch"),
    "c": Language("c", _C, ".c"),
    "clojure": Language("clojure", ";", ".clj .cljc .cljs .edn"),
    "cmake": Language("cmake", "# #[[", ".cmake cmakelists.txt"),
    "coffeescript": Language("coffeescript", "# ###", ".coffee", "coffee"),
    "commonlisp": Language("common-lisp", "; #|", ".lisp .lsp .asd", "lisp"),
    "cpp": Language(
        "cpp", _C, ".cc .cpp .cxx .cu .cuh .h .hh .hpp .hxx .ino", "cuda cuda-cpp arduino c++"
    ),
    "crystal": Language("crystal", "#", ".cr"),
    "csharp": Language("csharp", _C, ".cs .csx", "cs c#"),
    "css": Language("css", "/*", ".css"),
    "cython": Language("python", _PYTHON, ".pyx .pxd .pxi", "pyrex"),
    "d": Language("d", "// /* /+", ".d"),
    "dart": Language("dart", _C, ".dart"),
    "dockerfile": Language("docker", "#", ".dockerfile dockerfile containerfile"),
    "elisp": Language("emacs-lisp", ";", ".el", "emacs-lisp"),
    "elixir": Language("elixir", '# """', ".ex .exs"),
    "elm": Language("elm", "-- {-", ".elm"),
    "erlang": Language("erlang", "%", ".erl .hrl"),
    "fish": Language("fish", "#", ".fish"),
    "fortran": Language("fortran", "!", ".f90 .f95 .f03 .f08", "fortranfreeform"),
    "fsharp": Language("fsharp", "// (*", ".fs .fsi .fsx", "f#"),
    "gdscript": Language("gdscript", "#", ".gd"),
    "gleam": Language("gleam", "//", ".gleam"),
    "glsl": Language("c", _C, ".glsl .vert .frag"),
    "go": Language("go", _C, ".go"),
    "graphql": Language("graphql", "#", ".graphql .gql"),
    "groovy": Language("groovy", _C, ".groovy .gradle jenkinsfile"),
    "haskell": Language("haskell", "-- {-", ".hs"),
    "haxe": Language("haxe", _C, ".hx"),
    "hlsl": Language("c", _C, ".hlsl"),
    "ini": Language("ini", "; #", ".ini .cfg .editorconfig", "dosini cfg editorconfig"),
    "java": Language("java", _C, ".java"),
    "javascript": Language("jsx", _C, ".js .jsx .mjs .cjs", "javascriptreact"),
    "jsonc": Language("javascript", _C, ".jsonc .json5", "json5"),
    "jsonnet": Language("jsonnet", "// /* #", ".jsonnet .libsonnet"),
    "julia": Language("julia", '# #= """', ".jl"),
    "kotlin": Language("kotlin", _C, ".kt .kts"),
    "lean": Language("lean4", "-- /-", ".lean", "lean4"),
    "less": Language("css", _C, ".less"),
    "lua": Language("lua", "-- --[[", ".lua .luau", "luau"),
    "makefile": Language("basemake", "#", ".mk .mak makefile gnumakefile", "make"),
    "matlab": Language("matlab", "% %{", "", "octave"),
    "meson": Language("meson", "#", "meson.build meson.options meson_options.txt"),
    "nginx": Language("nginx", "#", "nginx.conf"),
    "nim": Language("nim", "# #[", ".nim .nims"),
    "nix": Language("nix", "# /*", ".nix"),
    "objective-c": Language("cpp", _C, ".m .mm", "objc objcpp objective-cpp"),
    "ocaml": Language("ocaml", "(*", ".ml .mli"),
    "odin": Language("go", _C, ".odin"),
    "pascal": Language("pascal", "// (* {", ".pas .dpr", "objectpascal"),
    "perl": Language("perl", "#", ".pl .pm"),
    "php": Language("php", "// /* #", ".php"),
    "powershell": Language("powershell", "# <#", ".ps1 .psm1 .psd1", "ps1"),
    "prolog": Language("prolog", "% /*", ".prolog"),
    "properties": Language("properties", "# !", ".properties", "jproperties java-properties"),
    "protobuf": Language("protobuf", _C, ".proto", "proto proto3"),
    "puppet": Language("puppet", "# /*", ".pp"),
    "purescript": Language("haskell", "-- {-", ".purs"),
    "python": Language("python", _PYTHON, ".py .pyi .pyw"),
    "r": Language("r", "#", ".r"),
    "racket": Language("racket", "; #|", ".rkt"),
    "ruby": Language("ruby", "# =begin", ".rb .rake .gemspec gemfile rakefile vagrantfile"),
    "rust": Language("rust", _C, ".rs"),
    "scala": Language("scala", _C, ".scala .sbt"),
    "scheme": Language("scheme", "; #|", ".scm .ss"),
    "scss": Language("css", _C, ".scss .sass", "sass"),
    "shellscript": Language("bash", "#", ".sh .bash .zsh .ksh .bashrc .zshrc", "sh bash zsh"),
    "solidity": Language("solidity", _C, ".sol"),
    "sql": Language("sql", "-- /*", ".sql", "mysql plsql postgres"),
    "starlark": Language("python", _PYTHON, ".bzl .bazel .star", "bzl bazel"),
    "svelte": Language("html", "<!-- // /*", ".svelte"),
    "swift": Language("swift", _C, ".swift"),
    "tcl": Language("tcl", "#", ".tcl"),
    "terraform": Language("terraform", "# // /*", ".tf .tfvars .hcl", "hcl terraform-vars"),
    "thrift": Language("thrift", "// /* #", ".thrift"),
    "toml": Language("toml", "#", ".toml"),
    "typescript": Language("javascript", _C, ".ts .mts .cts"),
    "typescriptreact": Language("jsx", _C, ".tsx", "tsx"),
    "vala": Language("vala", _C, ".vala"),
    "vb": Language("vb.net", "' rem", ".vb .vbs .bas"),
    "verilog": Language("systemverilog", _C, ".v .sv .svh", "systemverilog"),
    "vhdl": Language("vhdl", "-- /*", ".vhd .vhdl"),
    "vim": Language("vim", '"', ".vim .vimrc", "viml"),
    "vue": Language("html", "<!-- // /*", ".vue"),
    "wgsl": Language("wgsl", _C, ".wgsl"),
    "xml": Language("xml", "<!--", ".xml .xsd .xsl .xslt .xaml .csproj", "xsl xslt xsd"),
    "yaml": Language("yaml", "#", ".yaml .yml", "dockercompose github-actions-workflow"),
    "zig": Language("zig", "//", ".zig"),
}
