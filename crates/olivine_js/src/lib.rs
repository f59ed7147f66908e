//! Olivine's boundary with the oxc JavaScript parser.
