"""Work that few lanes need, done for one of them at a time."""

from collections.abc import Callable
from dataclasses import replace

from cyprus_sim._native.lanes import arithmetic as arith
from cyprus_sim._native.lanes.listing import current, intrinsic, resized, typed_mask, write, write_number
from cyprus_sim._native.lanes.masking import Active, failed, failures_address
from cyprus_sim._native.lanes.records import Records
from cyprus_sim._native.lanes.values import Number, Value, varies, vector_of
from cyprus_sim._native.processor import Grouping, fewest_bits, grouped, lane_count

_COST = 100


def for_each_lane(active: Active, run: Callable[..., object], records: Records, *uniform: Value) -> None:
    """Writes a loop over the active lanes, whose body `run(active, arguments)` writes for one record."""
    assert not varies(*uniform)
    listing, bits, mask = current(), f"i{lane_count()}", vector_of("i1")
    lanes = write(f"bitcast {typed_mask(active.mask())} to {bits}")
    before, head, body, end, after = listing.new_labels(5)
    left, rest, faulty, more_faulty = (f"%v{listing.new_serial()}" for _ in range(4))
    listing.lines += [f"br label %{before}", f"{before}:", f"br label %{head}", f"{head}:"]
    listing.lines.append(f"{left} = phi {bits} [{lanes}, %{before}], [{rest}, %{end}]")
    listing.lines.append(f"{faulty} = phi {bits} [0, %{before}], [{more_faulty}, %{end}]")
    is_done = write(f"icmp eq {bits} {left}, 0")
    listing.lines += [f"br i1 {is_done}, label %{after}, label %{body}", f"{body}:"]
    start, checks, preheader = listing.mark(), listing.checks, listing.preheader
    listing.preheader = None
    lane = write(intrinsic("cttz", (bits, left), ("i1", "true")))
    number = arith.add(records.first, resized(lane, lane_count(), Number(int, False, 0, 2**16)))
    with grouped(Grouping(1, fewest_bits())):
        listing.add_effect(f"store i1 false, ptr {failures_address()}")
        run(Active(True), (replace(records, number=number, first=number), *uniform))
        has_failed = failed().name
    fault = write(f"shl {bits} {write(f'zext i1 {has_failed} to {bits}')}, {lane}")
    listing.lines.append(f"{more_faulty} = or {bits} {faulty}, {fault}")
    listing.lines.append(f"{rest} = and {bits} {left}, {write(f'add {bits} {left}, -1')}")
    listing.lines += [f"br label %{end}", f"{end}:", f"br label %{head}", f"{after}:"]
    listing.forget(start)
    listing.preheader = preheader
    listing.cost += _COST
    if listing.checks > checks:
        active.fail_where(write_number(f"bitcast {bits} {faulty} to {mask}", Number(bool, True)))
