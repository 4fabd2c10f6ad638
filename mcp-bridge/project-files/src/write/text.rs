//! A text file as it was saved, so that a change keeps its encoding, byte order mark and line ends.

use super::change::Splice;
use super::code_page::{self, first_new_word, may_end_character};
use crate::MAX_FILE_BYTES;
use crate::encoding::{Decoded, decode, has_only_carriage_returns};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use memchr::memmem::Finder;
use std::ops::Range;
use unitymcp_protocol::arguments::brief;

const MARK: &str = "\u{feff}";
const TO_SPELL: &str = "Use ASCII, or an escape in a C# string.";
const TO_CONVERT: &str = "If read_file shows all its text right, you can save it as UTF-8 instead: send the whole \
    `content` with U+FEFF in front. If not, ask the user to save it as UTF-8.";

pub struct Text {
    /// With `\n` for every line end.
    plain: String,
    encoding: &'static Encoding,
    has_mark: bool,
    /// Whether most lines end in `\r\n`.
    is_crlf: bool,
    /// Whether every line ends in `\r`.
    is_cr: bool,
    /// The parts of `plain` that were saved otherwise than we would save them, in order, with their bytes: the rarer
    /// kind of line end, invalid bytes, and characters that have two codes, as hundreds do in Shift-JIS.
    verbatim: Vec<(Range<usize>, Vec<u8>)>,
    has_invalid_bytes: bool,
    system_code_page: Option<&'static Encoding>,
}

impl Default for Text {
    fn default() -> Self {
        let (plain, verbatim) = Default::default();
        Self {
            plain,
            encoding: UTF_8,
            has_mark: false,
            is_crlf: false,
            is_cr: false,
            verbatim,
            has_invalid_bytes: false,
            system_code_page: code_page::of_system(),
        }
    }
}

impl Text {
    /// None for a binary file.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let Decoded { text, encoding, mark_length, has_invalid_bytes } = decode(bytes)?;
        let (has_mark, is_crlf) = (mark_length > 0, is_mostly_crlf(&text));
        let is_cr = has_only_carriage_returns(text.as_bytes());
        let mut this = Self { encoding, has_mark, is_crlf, is_cr, has_invalid_bytes, ..Self::default() };
        match &bytes[mark_length..] {
            body if this.spell(&text) == body => this.push(&text),
            body => this.push_by_character(body),
        }
        Some(this)
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = if self.has_mark { self.spell(MARK) } else { Vec::new() };
        let spell_plain = |plain: &str| match self.is_crlf {
            true => self.spell(&plain.replace('\n', "\r\n")),
            false if self.is_cr => self.spell(&plain.replace('\n', "\r")),
            false => self.spell(plain),
        };
        let mut done = 0;
        for (range, saved) in &self.verbatim {
            bytes.extend(spell_plain(&self.plain[done..range.start]));
            bytes.extend(saved);
            done = range.end;
        }
        bytes.extend(spell_plain(&self.plain[done..]));
        bytes
    }

    pub fn as_str(&self) -> &str {
        &self.plain
    }

    pub fn replace(&mut self, content: &str) -> Result<(), String> {
        // Such content came from read_file, which could not decode those characters.
        if self.has_invalid_bytes && content.contains(char::REPLACEMENT_CHARACTER) {
            return Err("this would destroy the bytes that read_file shows as \u{fffd}. Do not rewrite the file: \
                        patch it, which keeps them."
                .into());
        }
        let bare = content.strip_prefix(MARK);
        if bare.is_some() && !self.has_mark {
            (self.encoding, self.has_mark) = (UTF_8, true);
        }
        let content = bare.unwrap_or(content);
        self.check_holds(content)?;
        let new_word = self.check_new_words(&self.plain, content)?;
        if self.is_guessed() {
            self.check_keeps_codes(&(0..self.plain.len()), content)?;
        }
        self.verbatim.clear();
        self.has_invalid_bytes = false;
        if self.plain.contains('\n') {
            self.plain = self.with_plain_line_ends(content);
        } else {
            // The file has no line ends of its own to keep.
            (self.plain, self.is_crlf) = (String::new(), is_mostly_crlf(content));
            self.push(content);
        }
        self.check_is_no_utf8(new_word)
    }

    /// Line ends do not count in the match. Returns how many places it replaced.
    pub fn patch(&mut self, old: &str, new: &str, replace_all: bool) -> Result<usize, String> {
        if new.contains('\n') && !self.plain.contains('\n') {
            self.is_crlf = is_mostly_crlf(new);
        }
        let (old, new) = (self.with_plain_line_ends(old), self.with_plain_line_ends(new));
        let starts = self.find(&old, replace_all)?;
        if (self.plain.len() + starts.len() * new.len().saturating_sub(old.len())) as u64 > MAX_FILE_BYTES {
            return Err(format!("it would be over {} MiB. Change it with another program.", MAX_FILE_BYTES >> 20));
        }
        // What the two texts begin and end with is only there to find the place, and keeps its bytes.
        let head = common_length(old.chars(), new.chars());
        let tail = common_length(old[head..].chars().rev(), new[head..].chars().rev());
        let inserted = &new[head..new.len() - tail];
        self.check_holds(inserted)?;
        let places = Vec::from_iter(starts.iter().map(|start| start + head..start + old.len() - tail));
        for (start, place) in starts.iter().zip(&places) {
            self.check_keeps_codes(place, inserted)?;
            if head == 0 {
                self.check_begins_character(*start)?;
            }
        }
        let new_word = self.check_new_words(&old, &new)?;
        self.splice(&places, inserted);
        self.check_is_no_utf8(new_word)?;
        Ok(starts.len())
    }

    pub fn splice_words(&mut self, splices: &[Splice]) -> Result<(), String> {
        let ends = memchr::memchr_iter(b'\n', self.plain.as_bytes()).map(|end| end + 1);
        let line_starts = Vec::from_iter(std::iter::once(0).chain(ends));
        let (mut places, mut new_word) = (Vec::new(), None);
        for splice in splices {
            self.check_holds(&splice.new)?;
            let place = line_starts.get(splice.line.wrapping_sub(1)).and_then(|&start| self.place_of(splice, start));
            let place = place.ok_or("it has changed since it was read. Send the call again.")?;
            new_word = new_word.or(self.check_new_words(&splice.old, &splice.new)?);
            places.push((place, splice));
        }
        places.sort_by_key(|(place, _)| place.start);
        for alike in places.chunk_by(|(_, a), (_, b)| (&a.old, &a.new) == (&b.old, &b.new)).rev() {
            self.splice(&Vec::from_iter(alike.iter().map(|(place, _)| place.clone())), &alike[0].1.new);
        }
        self.check_is_no_utf8(new_word)
    }

    fn with_plain_line_ends(&self, text: &str) -> String {
        let text = text.replace("\r\n", "\n");
        if self.is_cr { text.replace('\r', "\n") } else { text }
    }

    fn place_of(&self, splice: &Splice, line_start: usize) -> Option<Range<usize>> {
        let line = self.plain[line_start..].split('\n').next()?;
        let (start, old) = line.match_indices(&splice.old).nth(splice.earlier)?;
        let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
        let joins = |left: &str, right: &str| left.ends_with(is_letter) && right.starts_with(is_letter);
        let is_whole = !joins(&line[..start], old) && !joins(old, &line[start + old.len()..]);
        is_whole.then(|| line_start + start..line_start + start + old.len())
    }

    fn find(&self, old: &str, replace_all: bool) -> Result<Vec<usize>, String> {
        if old.is_empty() {
            return Err("`oldText` is empty. To replace the whole file, send `content`.".into());
        }
        let (finder, bytes) = (Finder::new(old), self.plain.as_bytes());
        let first = finder.find(bytes).ok_or_else(|| {
            format!("`oldText` ({:?}) is not in it. Spaces and tabs must match; read_file shows the text.", brief(old))
        })?;
        if replace_all {
            return Ok(finder.find_iter(bytes).collect());
        }
        if finder.find(&bytes[first + 1..]).is_none() {
            return Ok(vec![first]);
        }
        let line = |at: usize| self.plain[..at].matches('\n').count() + 1;
        Err(format!(
            "`oldText` matches more than once, first at line {} and last at line {}. Include more of the text around \
             it, or pass `replaceAll`.",
            line(first),
            line(self.plain.rfind(old).unwrap_or(first))
        ))
    }

    /// `places` are in order, and of one length. There is at least one.
    fn splice(&mut self, places: &[Range<usize>], inserted: &str) {
        let mut middle = inserted.to_owned();
        for pair in places.windows(2) {
            middle.extend([&self.plain[pair[0].end..pair[1].start], inserted]);
        }
        self.plain.replace_range(places[0].start..places[places.len() - 1].end, &middle);
        self.verbatim.retain_mut(|(range, _)| {
            let before = places.partition_point(|place| place.end <= range.start);
            let is_untouched = places.get(before).is_none_or(|next| next.start >= range.end);
            let shifted = |at: usize| at + before * inserted.len() - before * places[0].len();
            *range = shifted(range.start)..shifted(range.end);
            is_untouched
        });
    }

    fn check_holds(&self, text: &str) -> Result<(), String> {
        let holds = |text: &str| self.encoding.decode_without_bom_handling(&self.spell(text)).0 == text;
        if holds(text) {
            return Ok(());
        }
        let letter = text.chars().find(|letter| !holds(letter.encode_utf8(&mut [0; 4]))).unwrap_or_default();
        Err(format!(
            "it is saved as {}, which cannot hold {letter:?} (U+{:04X}). {TO_SPELL} {TO_CONVERT}",
            self.encoding.name(),
            letter as u32
        ))
    }

    fn is_guessed(&self) -> bool {
        !self.has_mark && self.encoding != UTF_8
    }

    /// Returns a word that `new` adds in a code page.
    fn check_new_words<'a>(&self, old: &str, new: &'a str) -> Result<Option<&'a str>, String> {
        match self.is_guessed().then(|| first_new_word(old, new, self.encoding)).flatten() {
            Some(word) if self.system_code_page != Some(self.encoding) => Err(self.misread(word)),
            word => Ok(word),
        }
    }

    /// The compiler tries UTF-8 first, which a few bytes in a code page can happen to be.
    fn check_is_no_utf8(&self, new_word: Option<&str>) -> Result<(), String> {
        new_word.filter(|_| str::from_utf8(&self.encode()).is_ok()).map_or(Ok(()), |word| Err(self.misread(word)))
    }

    fn misread(&self, word: &str) -> String {
        format!(
            "it seems to be saved as {}, and Unity on this computer would misread {:?} in that. {TO_SPELL} \
             {TO_CONVERT}",
            self.encoding.name(),
            brief(word)
        )
    }

    /// Text that is written anew over `place` would get other bytes than it has there.
    fn check_keeps_codes(&self, place: &Range<usize>, new: &str) -> Result<(), String> {
        let from_place = &self.verbatim[self.verbatim.partition_point(|(range, _)| range.end <= place.start)..];
        let within = from_place.iter().take_while(|(range, _)| range.start < place.end);
        match within.map(|(range, _)| &self.plain[range.clone()]).find(|odd| !odd.is_ascii() && new.contains(odd)) {
            Some(odd) => Err(format!(
                "this would change the bytes that read_file shows as {odd:?}. Patch the text before them and the text \
                 after them separately."
            )),
            None => Ok(()),
        }
    }

    fn check_begins_character(&self, at: usize) -> Result<(), String> {
        let (before, after) = self.plain.split_at(at);
        let byte_before = || match self.verbatim.binary_search_by_key(&at, |(range, _)| range.end) {
            Ok(index) => self.verbatim[index].1.last().copied(),
            Err(_) => self.spell(before.chars().next_back()?.encode_utf8(&mut [0; 4])).pop(),
        };
        if self.is_guessed() && after.starts_with(may_end_character) && byte_before().is_some_and(|it| !it.is_ascii()) {
            return Err(format!(
                "its code page is only guessed, and the match in line {} may begin within a character. Patch the \
                 other places one by one. {TO_CONVERT}",
                before.matches('\n').count() + 1
            ));
        }
        Ok(())
    }

    fn spell(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            wide if wide == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            wide if wide == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding => encoding.encode(text).0.into_owned(),
        }
    }

    /// Adds text with the line ends that it was saved with.
    fn push(&mut self, text: &str) {
        if self.is_cr {
            self.plain += &self.with_plain_line_ends(text);
            return;
        }
        for line in text.split_inclusive('\n') {
            let bare = line.strip_suffix("\r\n").or(line.strip_suffix('\n')).unwrap_or(line);
            self.plain += bare;
            match &line[bare.len()..] {
                "" => {}
                end if (end == "\r\n") == self.is_crlf => self.plain.push('\n'),
                end => self.push_verbatim("\n", self.spell(end)),
            }
        }
    }

    fn push_verbatim(&mut self, text: &str, bytes: Vec<u8>) {
        self.verbatim.push((self.plain.len()..self.plain.len() + text.len(), bytes));
        self.plain += text;
    }

    /// Adds bytes that encoding their text again would not give back, and finds the parts at fault.
    fn push_by_character(&mut self, bytes: &[u8]) {
        let mut decoder = self.encoding.new_decoder_without_bom_handling();
        let (mut usual, mut letters, mut start) = (String::new(), String::with_capacity(32), 0);
        for end in 1..=bytes.len() {
            let _ = decoder.decode_to_string(&bytes[end - 1..end], &mut letters, end == bytes.len());
            if letters.is_empty() {
                continue;
            }
            let saved = &bytes[start..end];
            if self.spell(&letters) == saved {
                usual += &letters;
            } else {
                // The decoder tells of an invalid byte only with the ordinary character after it.
                let (odd, next) = letters.split_at(letters.trim_end_matches(|letter: char| letter.is_ascii()).len());
                let (odd, next, saved) = match saved.strip_suffix(&*self.spell(next)) {
                    Some(own) => (odd, next, own),
                    None => (&*letters, "", saved),
                };
                self.push(&usual);
                self.push_verbatim(odd, saved.to_vec());
                usual = next.to_owned();
            }
            letters.clear();
            start = end;
        }
        self.push(&usual);
    }
}

fn is_mostly_crlf(text: &str) -> bool {
    memchr::memmem::find_iter(text.as_bytes(), "\r\n").count() * 2 > memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// In bytes.
fn common_length(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

    #[test]
    fn new_text_goes_in_only_where_the_compiler_reads_it_back() {
        let patched = |system_code_page, old, new| {
            let mut text = Text { system_code_page, ..Text::decode(b"// r\xe9gler la cam\xe9ra x").unwrap() };
            text.patch(old, new, false).map(|_| text.encode())
        };
        assert_eq!(patched(Some(WINDOWS_1252), "x", "à").unwrap(), b"// r\xe9gler la cam\xe9ra \xe0");
        assert!(patched(Some(WINDOWS_1251), "x", "à").unwrap_err().contains("misread"));
        assert!(patched(Some(WINDOWS_1252), "régler la caméra", "Ã©").unwrap_err().contains("misread"));
    }
}
