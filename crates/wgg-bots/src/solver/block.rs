//! Sixteen positions, which the solver works on at once.

use std::array::from_fn;

pub(super) const LANES: usize = 16;

/// The length is fixed so that the compiler can use vector instructions.
pub(super) type Block = [f32; LANES];

// A plain comparison is one instruction; `f32::max` needs more, for NaNs that cannot occur here.
#[inline(always)]
pub(super) fn higher(a: Block, b: Block) -> Block {
    from_fn(|lane| if a[lane] > b[lane] { a[lane] } else { b[lane] })
}

#[inline(always)]
pub(super) fn lower(a: Block, b: Block) -> Block {
    from_fn(|lane| if a[lane] < b[lane] { a[lane] } else { b[lane] })
}
