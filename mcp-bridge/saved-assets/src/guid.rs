use std::fmt;

const DIGITS: usize = 32;
/// Half a GUID: wherever one starts, it covers a whole aligned block of this size.
const BLOCK: usize = DIGITS / 2;

/// The identity of an asset, from its `.meta` file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Guid(u64, u64);

impl Guid {
    pub(crate) const ZERO: Self = Self(0, 0);
    const DEFAULT_RESOURCES: Self = Self(0, 0xe << 60);
    const BUILTIN_EXTRA: Self = Self(0, 0xf << 60);

    /// Reads exactly 32 hexadecimal digits.
    pub fn parse(digits: impl AsRef<[u8]>) -> Option<Self> {
        let digits = digits.as_ref();
        let half = |digits: &[u8]| {
            digits.iter().fold(0, |value, digit| value << 4 | u64::from((digit & 0xf) + 9 * (digit >> 6)))
        };
        (digits.len() == DIGITS && all_hex(digits)).then(|| Self(half(&digits[..BLOCK]), half(&digits[BLOCK..])))
    }

    /// The name of the file that ships with Unity under this GUID, if one does.
    pub(crate) fn built_in_file(self) -> Option<&'static str> {
        match self {
            Self::DEFAULT_RESOURCES => Some("Library/unity default resources"),
            Self::BUILTIN_EXTRA => Some("Resources/unity_builtin_extra"),
            Self(0, low) if low << 4 == 0 => Some("Library/unity editor resources"),
            // Before these became packages, in 2019.
            Self(0xf70555f144d8491a, 0x825f0804e09c671c) | Self(0xf5f67c52d1564df4, 0xa8936ccd202a3bd8) => {
                Some("UnityExtensions/UnityEngine.UI.dll")
            }
            Self(0x870353891bb340e2, 0xb2a9c8707e7419ba) | Self(0xdc443db3e92b4983, 0xb9738c1131f555cb) => {
                Some("UnityExtensions/UnityEngine.Networking.dll")
            }
            _ => None,
        }
    }

    /// The names of the built-in objects that most scenes use.
    pub(crate) fn built_in_object(self, file_id: i64) -> Option<&'static str> {
        Some(match (self, file_id) {
            (Self::DEFAULT_RESOURCES, 10202) => "Cube",
            (Self::DEFAULT_RESOURCES, 10206) => "Cylinder",
            (Self::DEFAULT_RESOURCES, 10207) => "Sphere",
            (Self::DEFAULT_RESOURCES, 10208) => "Capsule",
            (Self::DEFAULT_RESOURCES, 10209) => "Plane",
            (Self::DEFAULT_RESOURCES, 10210) => "Quad",
            (Self::BUILTIN_EXTRA, 46) => "Standard",
            (Self::BUILTIN_EXTRA, 10303) => "Default-Material",
            (Self::BUILTIN_EXTRA, 10304) => "Default-Skybox",
            _ => return None,
        })
    }
}

impl fmt::Display for Guid {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:016x}{:016x}", self.0, self.1)
    }
}

/// Each run of exactly 32 hexadecimal digits in `text`, with its offset.
pub(crate) fn guids_in(text: &[u8]) -> impl Iterator<Item = (usize, Guid)> {
    let (blocks, _) = text.as_chunks::<BLOCK>();
    let mut next_block = 0;
    std::iter::from_fn(move || {
        loop {
            let inside = (next_block + blocks.get(next_block..)?.iter().position(|block| all_hex(block))?) * BLOCK;
            let start = inside - trailing_digits(&text[..inside]);
            let end = inside + text[inside..].iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
            next_block = end / BLOCK + 1;
            if let Some(guid) = Guid::parse(&text[start..end]) {
                return Some((start, guid));
            }
        }
    })
}

pub(crate) fn trailing_digits(text: &[u8]) -> usize {
    text.iter().rev().take_while(|byte| byte.is_ascii_hexdigit()).count()
}

/// Free of branches, so that it compiles to a few vector instructions.
#[inline]
pub(crate) fn all_hex(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |all, byte| all & ((byte.wrapping_sub(b'0') < 10) | ((byte | 0x20).wrapping_sub(b'a') < 6)))
}
