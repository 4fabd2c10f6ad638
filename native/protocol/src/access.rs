//! Who may talk to one of our HTTP servers.

use http::header::{AUTHORIZATION, HOST, ORIGIN};
use http::uri::Authority;
use http::{HeaderMap, StatusCode};
use std::time::Duration;
use subtle::ConstantTimeEq;

pub type Denial = (StatusCode, &'static str);

pub const MAX_CONNECTIONS: usize = 256;
pub const FULL: Denial =
    (StatusCode::SERVICE_UNAVAILABLE, "256 connections are open already. Close some, then try again.");
pub const TIME_TO_READ_REFUSAL: Duration = Duration::from_secs(2);
/// Until it shows the token a connection may be anyone's, so it gets little memory and little time.
pub const MAX_HEADER_BYTES: usize = 64 << 10;
const TIME_TO_SHOW_TOKEN: Duration = Duration::from_secs(10);

/// Ends only for a connection that has not shown the token in time.
pub async fn overstayed(has_shown_token: impl FnOnce() -> bool) {
    tokio::time::sleep(TIME_TO_SHOW_TOKEN).await;
    if has_shown_token() {
        std::future::pending().await
    }
}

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
