use super::Server;
use crate::session::Session;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use rmcp::transport::async_rw::AsyncRwTransport;
use unitymcp_protocol::call::MAX_REQUEST_BYTES;

/// Serves until standard input closes.
pub async fn run(session: Session) -> anyhow::Result<bool> {
    let (input, output) = rmcp::transport::io::stdio_pipes();
    // With room above our own limit, so that a request which is somewhat too large is told why.
    let transport = AsyncRwTransport::new_server(input, output).with_max_line_length(2 * MAX_REQUEST_BYTES);
    match Server::new(session).serve(transport).await {
        Ok(service) => drop(service.waiting().await?),
        Err(ServerInitializeError::ConnectionClosed(_)) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(true)
}
