use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Forwards a loopback port to an Editor's, and cuts one transfer in `one_in` at a random byte, in either direction.
/// Returns its own port, and a count of the cuts.
pub fn cutting_proxy(editor_port: u16, one_in: usize, seed: u64) -> (u16, Arc<AtomicUsize>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, cuts) = (listener.local_addr().unwrap().port(), Arc::new(AtomicUsize::new(0)));
    let (mut random, counted) = (fastrand::Rng::with_seed(seed), cuts.clone());
    thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let Ok(far) = TcpStream::connect(("127.0.0.1", editor_port)) else { return };
            for (from, to) in [(&near, &far), (&far, &near)] {
                let (from, to, random, cuts) =
                    (from.try_clone().unwrap(), to.try_clone().unwrap(), random.fork(), counted.clone());
                thread::spawn(move || forward(from, to, random, one_in, &cuts));
            }
        }
    });
    (port, cuts)
}

fn forward(mut from: TcpStream, mut to: TcpStream, mut random: fastrand::Rng, one_in: usize, cuts: &AtomicUsize) {
    let mut buffer = [0; 16384];
    let _ = to.set_nodelay(true);
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        let is_cut = random.usize(..one_in) == 0;
        // Half of the cuts come after the last byte, which is when a call has arrived and its sender cannot know.
        let passed = if is_cut && random.bool() { random.usize(..length) } else { length };
        cuts.fetch_add(is_cut.into(), Ordering::Relaxed);
        if to.write_all(&buffer[..passed]).is_err() || is_cut {
            break;
        }
    }
    for stream in [from, to] {
        let _ = stream.shutdown(Shutdown::Both);
    }
}
