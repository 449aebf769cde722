//! A long-lived child process that answers requests. One that dies or runs out of time fails the
//! request in progress, and is started again for the next.

pub mod message;
pub mod results;

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};

/// How often a silent worker is checked against its time limit.
const TICK: Duration = Duration::from_secs(1);
/// Limits count processor time, so that a busy machine fails no case. A worker that is blocked
/// rather than computing is given this many times its limit on the clock.
const WALL_CLOCK_FACTOR: u32 = 10;

/// A program, started on first use.
pub struct Worker {
    name: &'static str,
    command: Box<dyn Fn() -> Command>,
    limit: Duration,
    process: Option<BufReader<Process>>,
}

/// A reply in the form of [`message::serve`] that reports success.
pub struct Answer {
    /// What the tool had to say nonetheless.
    pub warnings: String,
    pub product: Vec<u8>,
}

impl Worker {
    /// A worker that may spend `seconds` of processor time on each request.
    pub fn new(name: &'static str, seconds: u64, command: impl Fn() -> Command + 'static) -> Self {
        Self {
            name,
            command: Box::new(command),
            limit: Duration::from_secs(seconds),
            process: None,
        }
    }

    /// A worker that is one of this program's hidden subcommands.
    pub fn xtask(
        name: &'static str,
        seconds: u64,
        subcommand: &'static str,
        environment: Vec<(&'static str, OsString)>,
    ) -> Result<Self> {
        let program = env::current_exe()?;
        Ok(Self::new(name, seconds, move || {
            let mut command = Command::new(&program);
            command.arg(subcommand).envs(environment.clone());
            command
        }))
    }

    /// What the running process has used so far.
    pub fn processor_time(&self) -> Duration {
        self.process.as_ref().map_or(Duration::ZERO, |reader| reader.get_ref().processor_time())
    }

    /// Sends a line of text and returns the line that comes back.
    pub fn ask_line(&mut self, mut line: String) -> Result<String> {
        line.push('\n');
        self.exchange(line.as_bytes(), |input| {
            let mut reply = String::new();
            input.read_line(&mut reply)?;
            if reply.ends_with('\n') { Ok(reply) } else { Err(ErrorKind::UnexpectedEof.into()) }
        })
    }

    /// Sends a [`message`]. If the worker refuses it, the error holds its words.
    pub fn ask(&mut self, parts: &[&[u8]]) -> Result<Answer> {
        let reply = self.exchange(&message::encode(parts), message::read)?;
        let [status, words, product] =
            reply.try_into().map_err(|_| anyhow!("{} gave a malformed reply", self.name))?;
        let words = String::from_utf8_lossy(&words).trim().to_owned();
        let process = self.process.as_mut().expect("it has just replied").get_mut();
        ensure!(status == b"ok", "{}: {words}\n{}", self.name, process.take_log()?);
        Ok(Answer { warnings: words, product })
    }

    fn exchange<T>(
        &mut self,
        request: &[u8],
        read: fn(&mut dyn BufRead) -> io::Result<T>,
    ) -> Result<T> {
        let mut reader = match self.process.take() {
            Some(reader) => reader,
            None => Process::start((self.command)(), self.limit)
                .map(BufReader::new)
                .with_context(|| format!("cannot start {}", self.name))?,
        };
        match reader.get_mut().send(request).and_then(|()| read(&mut reader)) {
            Ok(reply) => {
                self.process = Some(reader);
                Ok(reply)
            }
            Err(error) if error.kind() == ErrorKind::TimedOut => {
                Err(anyhow!("{} passed its time limit of {:?}", self.name, self.limit))
            }
            Err(_) => {
                let process = reader.get_mut();
                process.child.kill()?;
                let status = process.child.wait()?;
                Err(anyhow!("{} died ({status}): {}", self.name, process.take_log()?.trim()))
            }
        }
    }
}

struct Process {
    child: Child,
    /// The child's standard input and output: a socket, because a pipe has no time-outs.
    stream: UnixStream,
    /// The child's standard error.
    log: File,
    limit: Duration,
    /// The clock and the child's processor time at the first tick of the current request.
    silent_since: Option<(Instant, Duration)>,
}

impl Process {
    fn start(mut command: Command, limit: Duration) -> io::Result<Self> {
        let (stream, far_end) = UnixStream::pair()?;
        stream.set_read_timeout(Some(TICK))?;
        stream.set_write_timeout(Some(limit * WALL_CLOCK_FACTOR))?;
        let log = tempfile::tempfile()?;
        let child = command
            .stdin(OwnedFd::from(far_end.try_clone()?))
            .stdout(OwnedFd::from(far_end))
            .stderr(log.try_clone()?)
            .spawn()?;
        Ok(Self { child, stream, log, limit, silent_since: None })
    }

    fn send(&mut self, request: &[u8]) -> io::Result<()> {
        self.silent_since = None;
        self.log.set_len(0)?;
        self.log.rewind()?;
        self.stream.write_all(request)
    }

    /// What the child has written to standard error during the current request.
    fn take_log(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.log.rewind()?;
        self.log.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The sum over its threads of the first field of `schedstat`, which is in nanoseconds.
    fn processor_time(&self) -> Duration {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).into_iter().flatten();
        let times = threads.filter_map(|thread| {
            let statistics = fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
            statistics.split(' ').next()?.parse().ok().map(Duration::from_nanos)
        });
        times.sum()
    }

    fn is_overdue(&mut self) -> bool {
        let used = self.processor_time();
        let (since, used_before) = *self.silent_since.get_or_insert((Instant::now(), used));
        used.saturating_sub(used_before) > self.limit
            || since.elapsed() > self.limit * WALL_CLOCK_FACTOR
    }
}

impl Read for Process {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.stream.read(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    if self.is_overdue() {
                        return Err(ErrorKind::TimedOut.into());
                    }
                }
                result => return result,
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only if the child is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_or_a_hang_fails_only_its_own_request() {
        let mut worker = Worker::new("shell", 0, || Command::new("sh"));
        worker.limit = Duration::from_millis(200);
        let mut ask = |line: &str| worker.ask_line(line.to_owned()).map_err(|e| e.to_string());
        assert!(ask("echo why >&2; exit 3").unwrap_err().ends_with("why"));
        assert_eq!(ask("echo alive").unwrap(), "alive\n");
        assert!(ask("while :; do :; done").unwrap_err().contains("time limit"));
        assert_eq!(ask("echo alive").unwrap(), "alive\n");
    }
}
