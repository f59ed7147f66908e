//! Times the compiler without Node. `npm run bench` passes it a JSON file that lists
//! `{ filename, source }`, and reads the seconds that each measure takes for all of them.

use std::hint::black_box;
use std::time::{Duration, Instant};

use olivine::template::{self, Arena, Hooks};
use olivine::{sfc, with_arena};
use olivine_sfc::descriptor::{Block, Descriptor, ParseOptions};
use oxc_parser::Parser;
use oxc_span::SourceType;
use serde_json::{Value, json};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const PASSES: usize = 20;

struct File<'a> {
    name: &'a str,
    source: &'a str,
    template: &'a str,
    scripts: Vec<(&'a str, SourceType)>,
}

impl<'a> File<'a> {
    fn new(arena: &'a Arena, name: &'a str, source: &'a str) -> Self {
        let blocks = Descriptor::parse(arena, source, &ParseOptions::default(), &Hooks::default());
        let script = |block: Block<'a>| {
            let language = SourceType::from_extension(block.lang().unwrap_or("js")).unwrap_or_default();
            (block.span.slice(source), language.with_module(true))
        };
        let template = blocks.template.map_or("", |block| block.span.slice(source));
        let scripts = blocks.script.into_iter().chain(blocks.script_setup).map(script).collect();
        Self { name, source, template, scripts }
    }
}

/// The best total over several passes. `measure` says how long one file took.
fn best(files: &[File<'_>], measure: impl Fn(&File<'_>) -> Duration) -> f64 {
    let totals = (0..PASSES).map(|_| files.iter().map(&measure).sum::<Duration>());
    totals.min().unwrap_or_default().as_secs_f64()
}

fn timed<R>(work: impl FnOnce() -> R) -> (R, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}

/// The time of parsing, of transforming and of generating.
fn stages(source: &str, options: &template::Options<'_>) -> [Duration; 3] {
    with_arena(|arena| {
        let hooks = Hooks::default();
        let (parsed, parsing) = timed(|| template::parse(arena, source, options, &hooks));
        let (transformed, transforming) = timed(|| template::transform(arena, parsed.root, options, &hooks));
        [parsing, transforming, timed(|| template::generate(transformed, options)).1]
    })
}

/// The least that any compiler must do: parse the scripts, and look at each byte once.
fn floor(file: &File<'_>) {
    with_arena(|arena| {
        for &(script, language) in &file.scripts {
            black_box(Parser::new(arena, script, language).parse().program.body.len());
        }
    });
    black_box(memchr::memchr_iter(b'<', file.source.as_bytes()).count());
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let list = std::env::args().nth(1).ok_or("Run this through `npm run bench`.")?;
    let inputs: Vec<Value> = serde_json::from_str(&std::fs::read_to_string(list)?)?;
    let arena = Arena::new();
    let files: Option<Vec<_>> = inputs
        .iter()
        .map(|input| Some(File::new(&arena, input["filename"].as_str()?, input["source"].as_str()?)))
        .collect();
    let files = files.ok_or("Each input needs a filename and a source.")?;

    let mut for_template = template::Options::module();
    for_template.production = true;
    let stage = |index: usize| best(&files, |file| stages(file.template, &for_template)[index]);
    let (compiler, mut for_file) = (sfc::Compiler::new(), sfc::Options::default());
    for_file.is_prod = true;
    let seconds = json!({
        "parse": stage(0),
        "transform": stage(1),
        "generate": stage(2),
        "floor": best(&files, |file| timed(|| floor(file)).1),
        "whole": best(&files, |file| timed(|| compiler.compile(file.source, file.name, &for_file)).1),
    });
    println!("{seconds}");
    Ok(())
}
