//! Writes `js/wire.ts`, the end of each table that JavaScript has.

use crate::wire::Table;
use crate::{component, script, style, template, vue2};

const HEAD: &str = "\
// Written by `npm run build:dev` from the `options!` tables of crates/olivine_bridge. Edit those, and not this file.

/** The options of a call that are not flags. */
export type Values = Record<string, unknown>
";

/// The text of `js/wire.ts`.
pub fn typescript() -> String {
    let mut out = HEAD.to_owned();
    for table in [template::TABLE, script::TABLE, component::TABLE, style::TABLE, vue2::TABLE] {
        out += &(flag_enum(&table) + &flag_encoder(&table) + &value_encoder(&table));
    }
    let Table { flags, values, .. } = component::TABLE;
    let names = flags.iter().map(|row| row.2).chain(values.iter().map(|row| row.1));
    let names: String = names.filter(|name| !name.is_empty()).map(|name| format!("  '{name}',\n")).collect();
    out + &format!("\nexport const COMPONENT_OPTIONS = new Set([\n{names}])\n")
}

/// `HoistStatic` for `HOIST_STATIC`, and for `hoist_static`.
fn pascal_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_ascii_uppercase() + &word[1..].to_ascii_lowercase()).collect()
}

fn camel_case(name: &str) -> String {
    name[..1].to_ascii_lowercase() + &pascal_case(name)[1..]
}

fn flag_enum(table: &Table) -> String {
    let member = |&(name, bits, _): &(&str, u32, &str)| {
        format!("  {} = {} << {},\n", pascal_case(name), bits >> bits.trailing_zeros(), bits.trailing_zeros())
    };
    let members: String = table.flags.iter().map(member).collect();
    format!("\nexport const enum {}Flag {{\n{members}}}\n", pascal_case(table.name))
}

/// A function of the caller's options, with a statement for each of `rows`. Nothing if there are none.
fn encoder(name: &str, rows: &[(&str, String)], rest: &str, result: &str) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let fields: String = rows.iter().map(|(option, _)| format!("  {option}?: unknown\n")).collect();
    let body: String = rows.iter().map(|(_, statement)| format!("  {statement}\n")).collect();
    format!("\nexport function {name}(options: {{\n{fields}}}{rest}\n{body}  return {result}\n}}\n")
}

fn flag_encoder(table: &Table) -> String {
    let flags = pascal_case(table.name) + "Flag";
    let rows = table.flags.iter().filter(|row| !row.2.is_empty()).map(|&(name, _, option)| {
        (option, format!("if (options.{option}) flags |= {flags}.{}", pascal_case(name)))
    });
    encoder(
        &format!("{}Flags", table.name),
        &rows.collect::<Vec<_>>(),
        "): number {\n  let flags = 0",
        "flags",
    )
}

fn value_encoder(table: &Table) -> String {
    let rows = table.values.iter().filter(|row| !row.1.is_empty()).map(|&(name, option)| {
        (
            option,
            format!(
                "if (options.{option} != null) (values ??= {{}}).{} = options.{option}",
                camel_case(name)
            ),
        )
    });
    let rest = ", values?: Values): Values | undefined {";
    encoder(&format!("{}Values", table.name), &rows.collect::<Vec<_>>(), rest, "values")
}
