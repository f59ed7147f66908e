//! Sizes the module's stack.

/// With this much, the engine's own call stack is the first to run out.
const STACK_BYTES: usize = 8 << 20;

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg=-zstack-size={STACK_BYTES}");
    }
}
