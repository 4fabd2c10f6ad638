use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use crate::entry::{Entry, Servers};

const SERVERS_KEY: &str = "mcp_servers";

pub(crate) fn entries(text: &str) -> Result<Servers, String> {
    let named = |(name, server): (&str, &Item)| {
        let args = server.get("args").and_then(Item::as_array).into_iter().flatten();
        let entry = Entry {
            command: server.get("command").and_then(Item::as_str).unwrap_or_default().to_owned(),
            args: args.filter_map(Value::as_str).map(str::to_owned).collect(),
        };
        (name.to_owned(), entry)
    };
    let document = parse(text)?;
    Ok(document
        .get(SERVERS_KEY)
        .and_then(Item::as_table_like)
        .into_iter()
        .flat_map(TableLike::iter)
        .map(named)
        .collect())
}

pub(crate) fn with_entry(text: &str, name: &str, entry: &Entry, newline: &str) -> Result<String, String> {
    let mut document = parse(text)?;
    let unedited = document.to_string();
    let ours = child_table(child_table(document.as_table_mut(), SERVERS_KEY)?, name)?;
    set(ours, "command", entry.command.as_str().into());
    set(ours, "args", entry.args.iter().collect::<Array>().into());
    let edited = document.to_string();

    let spliced = carry_over(&unedited, &edited, text, newline);
    match parse(&spliced) {
        Ok(reread) if reread.to_string().lines().eq(edited.lines()) => Ok(spliced),
        _ => Err(format!("its dotted keys cannot be edited in place; give each server a [{SERVERS_KEY}.NAME] table")),
    }
}

fn parse(text: &str) -> Result<DocumentMut, String> {
    text.parse().map_err(|error: toml_edit::TomlError| {
        let line =
            error.span().map_or(1, |span| text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1);
        format!("it is not valid TOML ({} on line {line})", error.message())
    })
}

fn child_table<'a>(parent: &'a mut dyn TableLike, key: &str) -> Result<&'a mut dyn TableLike, String> {
    if !parent.contains_key(key) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(key, Item::Table(table));
    }
    parent.get_mut(key).and_then(Item::as_table_like_mut).ok_or_else(|| format!("{key} is not a table"))
}

/// Keeps the comments around a value that is already there.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => _ = table.insert(key, Item::Value(value)),
    }
}

/// Makes in `original` the change from `unedited` to `edited`. Printing a document changes its line endings and
/// regroups its dotted keys, so only the lines that the edit touched are taken from the print.
fn carry_over(unedited: &str, edited: &str, original: &str, newline: &str) -> String {
    let (before, after): (Vec<_>, Vec<_>) = (unedited.lines().collect(), edited.lines().collect());
    let same = |(old, new): &(&&str, &&str)| old == new;
    let head = before.iter().zip(&after).take_while(same).count();
    let tail = before[head..].iter().rev().zip(after[head..].iter().rev()).take_while(same).count();

    let lines = || original.split_inclusive('\n');
    let first_changed = lines().nth(head);
    let newline =
        if first_changed.is_some_and(|line| line.ends_with('\n') && !line.ends_with("\r\n")) { "\n" } else { newline };
    let mut spliced: String = lines().take(head).collect();
    if !spliced.is_empty() && !spliced.ends_with('\n') {
        spliced += newline;
    }
    spliced.extend(after[head..after.len() - tail].iter().flat_map(|line| [line, newline]));
    spliced.extend(lines().skip(before.len() - tail));
    spliced
}
