//! Pictures, as SVG or PDF.
