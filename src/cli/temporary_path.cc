#include "cli/temporary_path.h"

#include <unistd.h>

#include <atomic>
#include <mutex>
#include <utility>

namespace umber::cli {
namespace {

constexpr int kStoppingSignals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};

// Threads change the list under the mutex, with signals deferred. The handler takes no lock: it
// lets no thread start to defer signals, and waits for those that have.
std::mutex live_paths_mutex;
std::list<std::string>& live_paths = *new std::list<std::string>;  // The newest is first.
std::atomic<int> deferring_threads = 0;
std::atomic<bool> is_stopping = false;
thread_local int deferral_depth = 0;

void RemovePath(const std::string& path) {
  if (unlink(path.c_str()) != 0) rmdir(path.c_str());
}

void RemovePathsAndStop(int signal) {
  is_stopping = true;
  while (deferring_threads != 0) continue;
  for (const std::string& path : live_paths) RemovePath(path);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void RemoveTemporaryPathsOnSignals() {
  struct sigaction action = {};
  action.sa_handler = RemovePathsAndStop;
  sigfillset(&action.sa_mask);
  for (const int signal : kStoppingSignals) {
    struct sigaction old;
    sigaction(signal, nullptr, &old);
    if (old.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
}

SignalsDeferred::SignalsDeferred() {
  if (deferral_depth++ != 0) return;
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &old_mask_);
  ++deferring_threads;
  if (!is_stopping) return;
  // Another thread is about to end the process.
  --deferring_threads;
  while (true) pause();
}

SignalsDeferred::~SignalsDeferred() {
  if (--deferral_depth != 0) return;
  --deferring_threads;
  pthread_sigmask(SIG_SETMASK, &old_mask_, nullptr);
}

TemporaryPath::TemporaryPath(std::string path) {
  const SignalsDeferred deferred;
  const std::lock_guard lock(live_paths_mutex);
  entry_ = live_paths.insert(live_paths.begin(), std::move(path));
}

TemporaryPath::~TemporaryPath() {
  const SignalsDeferred deferred;
  if (!is_released_) RemovePath(*entry_);
  const std::lock_guard lock(live_paths_mutex);
  live_paths.erase(entry_);
}

}  // namespace umber::cli
