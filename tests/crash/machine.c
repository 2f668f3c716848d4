// Preloaded into a process, this moves its calendar and slows its disk. machine.py sets how much.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <semaphore.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

struct dials {
  int64_t seconds_ahead, sync_milliseconds;
};

// Other libraries may ask the time before this one has started.
static const struct dials untouched;
static const volatile struct dials *dials = &untouched;

__attribute__((constructor)) static void find_dials(void) {
  int file = open(getenv("MACHINE_DIALS"), O_RDONLY);
  dials = mmap(NULL, sizeof *dials, PROT_READ, MAP_SHARED, file, 0);
  if (dials == MAP_FAILED) abort();
  close(file);
}

int clock_gettime(clockid_t clock, struct timespec *now) {
  static int (*real)(clockid_t, struct timespec *);
  if (!real) real = dlsym(RTLD_NEXT, "clock_gettime");
  int failed = real(clock, now);
  if (!failed && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE))
    now->tv_sec += dials->seconds_ahead;
  return failed;
}

int gettimeofday(struct timeval *now, void *zone) {
  struct timespec exact;
  clock_gettime(CLOCK_REALTIME, &exact);
  *now = (struct timeval){exact.tv_sec, exact.tv_nsec / 1000};
  return 0;
}

time_t time(time_t *copy) {
  struct timespec exact;
  clock_gettime(CLOCK_REALTIME, &exact);
  if (copy) *copy = exact.tv_sec;
  return exact.tv_sec;
}

// Its deadline is by the calendar, and the kernel's hasn't moved.
int sem_timedwait(sem_t *semaphore, const struct timespec *deadline) {
  struct timespec real = {deadline->tv_sec - dials->seconds_ahead, deadline->tv_nsec};
  return sem_clockwait(semaphore, CLOCK_REALTIME, &real);
}

static int64_t milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

// The dial is read throughout, so that turning it down frees a write that is already waiting.
static int sync_slowly(long call, int file) {
  int64_t started = milliseconds();
  while (milliseconds() - started < dials->sync_milliseconds) usleep(5000);
  return syscall(call, file);
}

int fsync(int file) { return sync_slowly(SYS_fsync, file); }

int fdatasync(int file) { return sync_slowly(SYS_fdatasync, file); }
