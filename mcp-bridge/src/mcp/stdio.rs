use super::Server;
use crate::session::Session;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

/// Serves until standard input closes.
pub async fn run(session: Session) -> anyhow::Result<bool> {
    match Server::new(session).serve(rmcp::transport::io::stdio_pipes()).await {
        Ok(service) => drop(service.waiting().await?),
        Err(ServerInitializeError::ConnectionClosed(_)) => {}
        Err(error) => return Err(error.into()),
    }
    Ok(true)
}
