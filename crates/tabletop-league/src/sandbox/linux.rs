//! The restrictions themselves. Landlock judges files and signals, and seccomp the rest.

use landlock::{ABI, Access, AccessFs, CompatLevel, Compatible, Scope, path_beneath_rules};
use landlock::{Ruleset, RulesetAttr, RulesetCreatedAttr};
use rustix::process::{Resource, Rlimit, Signal, set_parent_process_death_signal, setrlimit};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};
use std::os::unix::process::CommandExt;
use std::{convert::Infallible, error::Error, ffi::OsString, path::Path, process::Command};

const MEMORY_BYTES: u64 = 1 << 30;
const FILE_BYTES: u64 = 64 << 20;
/// The first that can keep signals in.
const LANDLOCK: ABI = ABI::V6;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Confines this process, which then becomes `command`. It returns only if it cannot.
pub(super) fn enter(scratch: &Path, readable: &[OsString], command: &[OsString]) -> Box<dyn Error> {
    let enter = || -> Result<Infallible> {
        let (program, arguments) = command.split_first().ok_or("there is no command")?;
        limit_resources()?;
        limit_files(scratch, readable)
            .map_err(|why| format!("it needs Landlock, in Linux 6.12 or later: {why}"))?;
        limit_calls()?;
        Err(format!("{}: {}", program.display(), Command::new(program).args(arguments).exec())
            .into())
    };
    let Err(error) = enter();
    error
}

fn limit_resources() -> Result<()> {
    for (resource, most) in [
        (Resource::Data, MEMORY_BYTES),
        (Resource::Stack, 8 << 20),
        (Resource::Fsize, FILE_BYTES),
        (Resource::Core, 0),
    ] {
        let most =
            Some(rustix::process::getrlimit(resource).maximum.map_or(most, |ours| ours.min(most)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    // The teacher may be root.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    Ok(set_parent_process_death_signal(Some(Signal::KILL))?)
}

fn limit_files(scratch: &Path, readable: &[OsString]) -> Result<()> {
    let (all, read) = (AccessFs::from_all(LANDLOCK), AccessFs::from_read(LANDLOCK));
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(all)?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        // A file has fewer kinds of access than a folder.
        .set_compatibility(CompatLevel::BestEffort)
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(["/proc/self"], read))?
        .add_rules(path_beneath_rules([scratch, Path::new("/dev/null")], all))?
        .restrict_self()?;
    Ok(())
}

fn limit_calls() -> Result<()> {
    use libc::*;
    let when = |argument, comparison, value: c_int| {
        SeccompRule::new(vec![SeccompCondition::new(
            argument,
            SeccompCmpArgLen::Dword,
            comparison,
            value as u64,
        )?])
    };
    let has_bits =
        |argument, bits: c_int| when(argument, SeccompCmpOp::MaskedEq(bits as u64), bits);
    let of_another = || when(0, SeccompCmpOp::Ne, 0);
    let refused = [
        // The network, and the sockets of programs on this machine.
        (vec![SYS_socket, SYS_io_uring_setup], vec![]),
        (vec![SYS_socketpair], vec![when(1, SeccompCmpOp::MaskedEq(0xe), SOCK_DGRAM)?]),
        // Memory that the limit does not count, and things that would outlast the program.
        (
            vec![SYS_mmap],
            vec![has_bits(3, MAP_SHARED | MAP_ANONYMOUS)?, has_bits(3, MAP_GROWSDOWN)?],
        ),
        (
            vec![SYS_memfd_create, SYS_shmget, SYS_shmat, SYS_semget, SYS_msgget, SYS_mq_open],
            vec![],
        ),
        (vec![SYS_add_key, SYS_request_key, SYS_keyctl], vec![]),
        (vec![SYS_prlimit64], vec![of_another()?]),
    ];
    // Sound programs make these calls too, so they seem to succeed.
    let ignored = [
        // The process stays in its group, all of which is killed at the end.
        (vec![SYS_setsid, SYS_setpgid], vec![]),
        // Nobody else can be slowed down.
        (
            vec![
                SYS_setpriority,
                SYS_ioprio_set,
                SYS_sched_setaffinity,
                SYS_sched_setscheduler,
                SYS_sched_setattr,
            ],
            vec![],
        ),
        // Landlock does not guard what is known about a file. The numbers are calls that libc does not name yet.
        (
            vec![
                SYS_fchmod,
                SYS_fchmodat,
                SYS_fchown,
                SYS_fchownat,
                SYS_utimensat,
                452,
                463,
                466,
                469,
            ],
            vec![],
        ),
        (
            vec![
                SYS_setxattr,
                SYS_lsetxattr,
                SYS_fsetxattr,
                SYS_removexattr,
                SYS_lremovexattr,
                SYS_fremovexattr,
            ],
            vec![],
        ),
        #[cfg(target_arch = "x86_64")]
        (vec![SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat], vec![]),
    ];
    for (calls, error) in [(&refused[..], EPERM), (&ignored, 0)] {
        // Each call may have a second number, for x32.
        let numbers = |call: c_long| [call, call | 0x4000_0000].map(i64::from);
        let rules = calls.iter().flat_map(|(calls, rules)| {
            calls.iter().copied().flat_map(numbers).map(|call| (call, rules.clone()))
        });
        let action = SeccompAction::Errno(error.cast_unsigned());
        let filter = SeccompFilter::new(
            rules.collect(),
            SeccompAction::Allow,
            action,
            std::env::consts::ARCH.try_into()?,
        )?;
        seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?;
    }
    Ok(())
}
