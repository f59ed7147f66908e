//! `color.channel()`, which grass lacks, and which libraries such as Element Plus now use in place of `color.red()`.
//!
//! grass cannot be given another `sass:color`. So a file that calls the function gets a module that adds it.

use std::path::Path;

/// It is as long as `sass:color`, so that no place in the file moves.
const URL: &str = "_ovn/color";
/// Where grass is told that the module is.
pub const PATH: &str = "_ovn/color.scss";
pub const MODULE: &str = include_str!("color.scss");

pub fn is_module(path: &Path) -> bool {
    path.ends_with(PATH)
}

/// `sass` with the module in the place of `sass:color`, if it needs that.
pub fn with_channel(sass: String) -> String {
    if !sass.contains("channel(") {
        return sass;
    }
    let rule = |quote: char, url: &str| format!("@use {quote}{url}{quote}");
    ['"', '\'']
        .into_iter()
        .fold(sass, |sass, quote| sass.replacen(&rule(quote, "sass:color"), &rule(quote, URL), 1))
}
