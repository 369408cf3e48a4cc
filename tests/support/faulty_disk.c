/* Preloaded into a process of the tests' own, to fail SQLite's writes and syncs from the Nth on. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <unistd.h>

int countdown = -1; /* calls that may still succeed; -1: all */
int failure = EIO;
int unsynced = 0; /* writes since the latest sync */
int writes = 0;

static int fails(void) {
  if (countdown > 0) countdown--;
  else if (countdown == 0) return errno = failure;
  return 0;
}

ssize_t pwrite64(int file, const void *bytes, size_t count, off64_t at) {
  ssize_t (*real)(int, const void *, size_t, off64_t) = dlsym(RTLD_NEXT, "pwrite64");
  if (fails()) return -1;
  unsynced++, writes++;
  return real(file, bytes, count, at);
}

ssize_t pwrite(int file, const void *bytes, size_t count, off_t at) {
  return pwrite64(file, bytes, count, at);
}

int fsync(int file) {
  int (*real)(int) = dlsym(RTLD_NEXT, "fsync");
  if (fails()) return -1;
  unsynced = 0;
  return real(file);
}

int fdatasync(int file) { return fsync(file); }
