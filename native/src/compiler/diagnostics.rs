//! Roslyn's error lines, as the worker and csc both print them.

use unitymcp_protocol::call::{Diagnostic, Failure};

const MAX_SHOWN: usize = 20;

/// Reads `file(line,column): error CODE: message`, with or without the place. Other lines are passed over.
pub fn parse(output: &str) -> Vec<Diagnostic> {
    let mut errors: Vec<Diagnostic> = output.lines().filter_map(parse_line).collect();
    errors.sort_by_key(|error| (error.line, error.column));
    errors.dedup();
    errors
}

fn parse_line(text: &str) -> Option<Diagnostic> {
    let (place, rest) = text.split_once("error CS")?;
    let (number, message) = rest.split_once(": ")?;
    let place =
        place.strip_suffix("): ").and_then(|place| place.rsplit_once('(')).and_then(|(_, place)| place.split_once(','));
    Some(Diagnostic {
        code: format!("CS{number}"),
        message: message.to_owned(),
        line: place.and_then(|(line, _)| line.parse().ok()),
        column: place.and_then(|(_, column)| column.parse().ok()),
    })
}

pub fn failure(mut errors: Vec<Diagnostic>, snippet: &str) -> Failure {
    // An unclosed bracket is noticed only in the wrapping that follows the user's text.
    let lines = snippet.replace("\r\n", "\n").trim_end().split(super::lexer::is_line_break).count() as u32;
    for error in errors.iter_mut().filter(|error| error.line > Some(lines)) {
        (error.line, error.column) = (Some(lines), None);
    }
    errors.dedup();
    let more = match errors.len().saturating_sub(MAX_SHOWN) {
        0 => String::new(),
        more => format!(" {more} more errors are not shown."),
    };
    errors.truncate(MAX_SHOWN);
    Failure {
        diagnostics: errors,
        ..Failure::not_run(format!(
            "The C# does not compile, so nothing ran. Fix the diagnostics and send it again.{more}"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_places_whatever_the_path_and_ignores_noise() {
        let errors = parse(
            "\u{feff}\r\nC:\\検証 (x86)\\snippet(3,7): error CS0103: No 'a': see (1,2)\r\nerror CS0006: Gone\r\nwarning CS1: w\n",
        );
        let found: Vec<_> =
            errors.iter().map(|error| (&*error.code, &*error.message, error.line, error.column)).collect();
        assert_eq!(found, [("CS0006", "Gone", None, None), ("CS0103", "No 'a': see (1,2)", Some(3), Some(7))]);
        assert_eq!(parse("\u{feff}"), []);
    }
}
