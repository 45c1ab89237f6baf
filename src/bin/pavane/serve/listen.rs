//! Accepts connections, and lets none of them linger.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};

use super::route::{PATIENCE, Site};

/// The most bytes of headers. Other programs on localhost may have set many cookies.
const LARGEST_HEAD: usize = 64 << 10;
/// How long a connection takes new requests. This ends one whose client never reads.
const LIFETIME: Duration = Duration::from_secs(60);
/// The pause after a failure to accept, which is mostly for want of a file descriptor.
const RETRY: Duration = Duration::from_millis(50);

pub async fn accept(listener: TcpListener, site: Site) {
    let site = Arc::new(site);
    loop {
        match listener.accept().await {
            Ok((stream, _)) => drop(tokio::spawn(converse(stream, site.clone()))),
            Err(_) => sleep(RETRY).await,
        }
    }
}

/// A connection's errors concern only its client, so none is reported.
async fn converse(mut stream: TcpStream, site: Arc<Site>) {
    // Otherwise the end of a reply may wait 40 ms for its start to be acknowledged.
    stream.set_nodelay(true).ok();
    answer_requests(&mut stream, &site).await;
    stream.shutdown().await.ok();
    // Closing with input unread would reset the connection, and the client could miss a refusal.
    timeout(PATIENCE, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await.ok();
}

async fn answer_requests(stream: &mut TcpStream, site: &Site) {
    let service = service_fn(|request| async { Ok::<_, Infallible>(site.answer(request).await) });
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(PATIENCE)
            .max_buf_size(LARGEST_HEAD)
            .serve_connection(TokioIo::new(stream), service)
    );
    if timeout(LIFETIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        timeout(site.longest_answer(), connection).await.ok();
    }
}
