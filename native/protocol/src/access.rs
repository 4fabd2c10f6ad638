//! Who may talk to one of our HTTP servers.

use http::header::{AUTHORIZATION, HOST, ORIGIN};
use http::uri::Authority;
use http::{HeaderMap, StatusCode};
use std::time::Duration;
use subtle::ConstantTimeEq;

/// Until it shows the token a connection may be anyone's, so it gets little time and little memory.
pub const TIME_TO_SHOW_TOKEN: Duration = Duration::from_secs(10);
pub const MAX_HEADER_BYTES: usize = 64 << 10;

pub type Denial = (StatusCode, &'static str);

pub fn new_token() -> String {
    crate::random_hex::<32>()
}

/// Keeps web pages out: a browser names the page's origin, or a rebound host name.
pub fn check_local(headers: &HeaderMap) -> Result<(), Denial> {
    if headers.contains_key(ORIGIN) {
        return Err((StatusCode::FORBIDDEN, "Requests from web pages are refused. Send no Origin header."));
    }
    let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let is_local = |host: Authority| {
        !host.as_str().contains('@')
            && ["127.0.0.1", "localhost", "[::1]"].iter().any(|name| name.eq_ignore_ascii_case(host.host()))
    };
    if host.is_some_and(is_local) {
        Ok(())
    } else {
        Err((StatusCode::FORBIDDEN, "The Host header must be 127.0.0.1 or localhost."))
    }
}

pub fn check_token(headers: &HeaderMap, token: &str) -> Result<(), Denial> {
    let offered = headers.get(AUTHORIZATION).and_then(|value| value.as_bytes().split_at_checked("Bearer ".len()));
    match offered {
        Some((scheme, offered))
            if scheme.eq_ignore_ascii_case(b"Bearer ") && offered.ct_eq(token.as_bytes()).into() =>
        {
            Ok(())
        }
        _ => Err((
            StatusCode::UNAUTHORIZED,
            "The token is missing or wrong. Send this run's as `Authorization: Bearer TOKEN`.",
        )),
    }
}
