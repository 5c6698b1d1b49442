"""Adding four products of bytes to each lane's sum, by the processor's quickest way. All ways agree."""

from cyprus_sim._native.lanes.listing import call, current, lane_numbers
from cyprus_sim._native.processor import name_and_features, vector_bits

# Each adds to `%sum` the four products of the bytes of `%levels` and `%weights`, in one register.
_DOT_WITH_VNNI = """
  %total = call {part} @llvm.x86.avx512.vpdpbusd.512(
    {part} %sum, {bytes} %level_bytes, {bytes} %weight_bytes)"""
_DOT_WITH_AVX2 = """
  %pairs = call {halves} @llvm.x86.avx2.pmadd.ub.sw({bytes} %level_bytes, {bytes} %weight_bytes)
  %fours = call {part} @llvm.x86.avx2.pmadd.wd({halves} %pairs, {halves} splat (i16 1))
  %total = add {part} %sum, %fours"""
_DOT_ANYWHERE = """
  %two_levels = bitcast {part} %levels to {halves}
  %two_weights = bitcast {part} %weights to {halves}
  %low_level = and {halves} %two_levels, splat (i16 255)
  %high_level = lshr {halves} %two_levels, splat (i16 8)
  %raised_weight = shl {halves} %two_weights, splat (i16 8)
  %low_weight = ashr {halves} %raised_weight, splat (i16 8)
  %high_weight = ashr {halves} %two_weights, splat (i16 8)
  %low_product = mul {halves} %low_level, %low_weight
  %high_product = mul {halves} %high_level, %high_weight
  %pairs = add {halves} %low_product, %high_product
  %two_pairs = bitcast {halves} %pairs to {part}
  %raised_pair = shl {part} %two_pairs, splat (i32 16)
  %low_pair = ashr {part} %raised_pair, splat (i32 16)
  %high_pair = ashr {part} %two_pairs, splat (i32 16)
  %fours = add {part} %low_pair, %high_pair
  %total = add {part} %sum, %fours"""
_DOT = """
define internal {part} @dot_{lanes}({part} %sum, {part} %levels, {part} %weights) alwaysinline #0 {{
  %level_bytes = bitcast {part} %levels to {bytes}
  %weight_bytes = bitcast {part} %weights to {bytes}{body}
  ret {part} %total
}}"""
_DOT_BY_HALVES = """
define internal {whole} @dot_{lanes}({whole} %sum, {whole} %levels, {whole} %weights) alwaysinline #0 {{
  %low_sum = shufflevector {whole} %sum, {whole} poison, {low}
  %high_sum = shufflevector {whole} %sum, {whole} poison, {high}
  %low_levels = shufflevector {whole} %levels, {whole} poison, {low}
  %high_levels = shufflevector {whole} %levels, {whole} poison, {high}
  %same_weights = shufflevector {whole} %weights, {whole} poison, {low}
  %low = call {half} @dot_{half_lanes}({half} %low_sum, {half} %low_levels, {half} %same_weights)
  %high = call {half} @dot_{half_lanes}({half} %high_sum, {half} %high_levels, {half} %same_weights)
  %total = shufflevector {half} %low, {half} %high, {both}
  ret {whole} %total
}}"""


def has_vnni() -> bool:
    return vector_bits() == 512 and "+avx512vnni" in name_and_features()[1]


def define_dot(lanes: int) -> None:
    """Defines `@dot_LANES(sum, levels, weights)`. More lanes than a register holds go half at a time."""
    in_a_register = 16 if has_vnni() else 8 if vector_bits() >= 256 else lanes
    if lanes > in_a_register:
        define_dot(lanes // 2)
        text = _DOT_BY_HALVES.format(
            lanes=lanes,
            half_lanes=lanes // 2,
            whole=f"<{lanes} x i32>",
            half=f"<{lanes // 2} x i32>",
            low=lane_numbers(0, lanes // 2),
            high=lane_numbers(lanes // 2, lanes),
            both=lane_numbers(0, lanes),
        )
    else:
        types = {"part": f"<{lanes} x i32>", "halves": f"<{2 * lanes} x i16>", "bytes": f"<{4 * lanes} x i8>"}
        text = _DOT.format(lanes=lanes, body=_dot_body(**types).format(**types), **types)
    current().declarations[f"dot_{lanes}"] = text


def _dot_body(part: str, halves: str, bytes: str) -> str:
    """It declares the instructions that the body names."""
    if has_vnni():
        call("llvm.x86.avx512.vpdpbusd.512", part, (part, ""), (bytes, ""), (bytes, ""))
        return _DOT_WITH_VNNI
    if vector_bits() >= 256:
        call("llvm.x86.avx2.pmadd.ub.sw", halves, (bytes, ""), (bytes, ""))
        call("llvm.x86.avx2.pmadd.wd", part, (halves, ""), (halves, ""))
        return _DOT_WITH_AVX2
    return _DOT_ANYWHERE
