// Preloaded into our own processes: no name resolves, and with DENY_CONNECT no connection is allowed, as in a sandbox.
#include <errno.h>
#include <netdb.h>
#include <sys/socket.h>

#ifdef DENY_CONNECT
int connect(int socket, const struct sockaddr *address, socklen_t length) {
    errno = EPERM;
    return -1;
}
#endif

int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints, struct addrinfo **found) {
    return EAI_NONAME;
}
