"""Operators that take several sentences end to end, and treat each as if it were alone.

They are ONNX functions, which ONNX Runtime expands and `TorchGraph` takes whole. `sentences` gives
the number of each subword's sentence, in rising order.
"""

from onnx import parser

DOMAIN = "gec_lsp"
_HEADER = f'<domain: "{DOMAIN}", opset_import: ["": 17, "com.microsoft": 1]>'

# Each row is rounded to 8 bits on a scale of its own, so no sentence changes another's rounding.
_ROW_QUANTIZE_MATMUL = """
RowQuantizeMatMul (x, weights, scales) => (product) {
    levels = Constant <value = float {127}> ()
    least = Constant <value = float {1e-12}> ()
    middle = Constant <value = uint8 {128}> ()
    others = Constant <value = int64[2] {0, 2}> ()
    highest = ReduceMax <axes = [2]> (x)
    lowest = ReduceMin <axes = [2]> (x)
    depth = Neg (lowest)
    largest = Max (highest, depth, least)
    step = Div (largest, levels)
    steps = Squeeze (step, others)
    rows = Shape (steps)
    middles = Expand (middle, rows)
    rounded = QuantizeLinear <axis = 1> (x, steps, middles)
    product = com.microsoft.MatMulIntegerToFloat (rounded, weights, step, scales, middle)
}
"""
_SENTENCE_ATTENTION = """
SentenceAttention <heads> (query, key, value, sentences) => (mixed) {
    numbers, firsts, places, lengths = Unique (sentences)
    queries = SplitToSequence <axis = 1> (query, lengths)
    keys = SplitToSequence <axis = 1> (key, lengths)
    values = SplitToSequence <axis = 1> (value, lengths)
    parts = SequenceMap <body = one (float[1, ?, ?] q, float[1, ?, ?] k, float[1, ?, ?] v)
        => (float[1, ?, ?] part) {
        part = com.microsoft.MultiHeadAttention <num_heads: int = @heads> (q, k, v)
    }> (queries, keys, values)
    mixed = ConcatFromSequence <axis = 1> (parts)
}
"""
# For each subword: whether some subword of its sentence has an excess above 0.
_DOUBTED = """
Doubted (excess, sentences) => (doubted) {
    zero = Constant <value = float {0}> ()
    one = Constant <value = int64 {1}> ()
    first = Constant <value = int64[1] {0}> ()
    last = ReduceMax (sentences)
    size = Add (last, one)
    shape = Squeeze (size, first)
    zeros = Expand (zero, shape)
    places = Squeeze (sentences, first)
    over = Greater (excess, zero)
    row = Squeeze (over, first)
    votes = Cast <to = 1> (row)
    totals = ScatterElements <reduction = "add"> (zeros, places, votes)
    shared = Gather (totals, places)
    doubted = Greater (shared, zero)
}
"""
_ANY = """
Any (flags) => (any) {
    numbers = Cast <to = 1> (flags)
    highest = ReduceMax (numbers)
    any = Cast <to = 9> (highest)
}
"""

FUNCTIONS = {
    function.name: function
    for text in (_ROW_QUANTIZE_MATMUL, _SENTENCE_ATTENTION, _DOUBTED, _ANY)
    for function in [parser.parse_function(_HEADER + text)]
}
