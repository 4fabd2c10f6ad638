// Wine 8 lacks this library, without which no Rust program starts. It is for the tests' Wine prefix, and never ships.
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}
