use interprocess::os::windows::security_descriptor::{AsSecurityDescriptorExt, SecurityDescriptor};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::{fs::File, io, path::Path, ptr};
use widestring::{U16CStr, U16CString};
use windows_sys::Win32::Foundation::{GENERIC_WRITE, INVALID_HANDLE_VALUE, LocalFree};
use windows_sys::Win32::Security::Authorization::ConvertSidToStringSidW;
use windows_sys::Win32::Security::{GetTokenInformation, SECURITY_ATTRIBUTES, TOKEN_QUERY, TOKEN_USER, TokenUser};
use windows_sys::Win32::Storage::FileSystem::{CREATE_NEW, CreateDirectoryW, CreateFileW, FILE_ATTRIBUTE_NORMAL};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

/// Full access for this user, none for anyone else, and nothing inherited.
pub fn descriptor() -> io::Result<SecurityDescriptor> {
    let text = U16CString::from_str(format!("D:P(A;;FA;;;{})", user_sid()?)).map_err(io::Error::other)?;
    SecurityDescriptor::deserialize(&text)
}

pub fn create_folder(path: &Path) -> io::Result<()> {
    // SAFETY: both pointers are valid for the call.
    match with_attributes(path, |path, attributes| check(unsafe { CreateDirectoryW(path, attributes) })) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        created => created,
    }
}

pub fn create_file(path: &Path) -> io::Result<File> {
    // SAFETY: both pointers are valid for the call, and nothing else owns the new handle.
    with_attributes(path, |path, attributes| unsafe {
        match CreateFileW(path, GENERIC_WRITE, 0, attributes, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, ptr::null_mut()) {
            INVALID_HANDLE_VALUE => Err(io::Error::last_os_error()),
            handle => Ok(File::from_raw_handle(handle)),
        }
    })
}

fn with_attributes<T>(
    path: &Path,
    create: impl FnOnce(*const u16, &SECURITY_ATTRIBUTES) -> io::Result<T>,
) -> io::Result<T> {
    let path = U16CString::from_os_str(path).map_err(io::Error::other)?;
    let descriptor = descriptor()?;
    let mut attributes = SECURITY_ATTRIBUTES { nLength: size_of::<SECURITY_ATTRIBUTES>() as u32, ..Default::default() };
    descriptor.write_to_security_attributes(&mut attributes);
    create(path.as_ptr(), &attributes)
}

fn user_sid() -> io::Result<String> {
    // SAFETY: the buffer is aligned for TOKEN_USER and has room for the longest SID (68 bytes) behind it.
    unsafe {
        let mut token = ptr::null_mut();
        check(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &mut token))?;
        let token = OwnedHandle::from_raw_handle(token);
        let (mut buffer, mut length) = ([0usize; 32], 0);
        check(GetTokenInformation(
            token.as_raw_handle(),
            TokenUser,
            buffer.as_mut_ptr().cast(),
            size_of_val(&buffer) as u32,
            &mut length,
        ))?;
        let mut text = ptr::null_mut();
        check(ConvertSidToStringSidW((*buffer.as_ptr().cast::<TOKEN_USER>()).User.Sid, &mut text))?;
        let sid = U16CStr::from_ptr_str(text).to_string_lossy();
        LocalFree(text.cast());
        Ok(sid)
    }
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
