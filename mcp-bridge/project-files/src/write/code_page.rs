//! A code page is only guessed. These rules keep a wrong guess from changing what a file says.

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS};
use std::collections::HashMap;

/// The code page in which Unity's compiler reads a script that is not Unicode. Only Windows has one.
pub fn of_system() -> Option<&'static Encoding> {
    #[cfg(windows)]
    // SAFETY: it takes nothing, and returns a number.
    let number = unsafe { windows_sys::Win32::Globalization::GetACP() };
    #[cfg(not(windows))]
    let number = 0;
    match number {
        932 => Some(SHIFT_JIS),
        936 => Some(GBK),
        950 => Some(BIG5),
        _ => Encoding::for_label(format!("windows-{number}").as_bytes()),
    }
}

/// Whether this ASCII character may really be the second byte of a character, if the byte before it is not ASCII.
pub fn may_end_character(letter: char) -> bool {
    ('@'..='~').contains(&letter)
}

/// The first word beyond ASCII that `new` does not take over from `old`. The others keep their bytes.
pub fn first_new_word<'a>(old: &str, new: &'a str, guess: &'static Encoding) -> Option<&'a str> {
    let mut left = HashMap::<&str, usize>::new();
    words(old, guess).for_each(|word| *left.entry(word).or_default() += 1);
    words(new, guess).find(|word| left.get_mut(*word).filter(|count| **count > 0).map(|count| *count -= 1).is_none())
}

/// Each run of characters beyond ASCII, with the one after it if that may belong to it.
fn words<'a>(text: &'a str, guess: &'static Encoding) -> impl Iterator<Item = &'a str> {
    text.split_inclusive(|letter: char| letter.is_ascii()).filter(|run| !run.is_ascii()).map(move |run| {
        let bare = run.trim_end_matches(|letter: char| letter.is_ascii());
        let is_open = guess.encode(bare).0.last().is_some_and(|byte| !byte.is_ascii());
        if is_open && run.ends_with(may_end_character) { run } else { bare }
    })
}
