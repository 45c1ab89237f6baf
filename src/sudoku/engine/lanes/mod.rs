//! Many 9x9 searches at once, one in each lane of a vector.
