// A graph keeps the calls that queue work, and makes them again each time that it is launched.
#pragma once

#include <emu/graph_api.h>

#include <deque>
#include <functional>
#include <memory>
#include <set>

#include "emulator/api/api_call.hpp"

namespace emu {

struct Work {
  cudaGraphNodeType type;
  Site site;
  std::function<cudaError_t(Stream&, Site)> queue;
};

}  // namespace emu

struct CUgraphNode_st {
  size_t index = 0;
  std::vector<emu::Work> work;
  std::set<size_t> dependencies;
};

struct CUgraph_st {
  CUgraphNode_st& add(std::vector<emu::Work> work, std::set<size_t> dependencies) {
    return nodes.emplace_back(
        CUgraphNode_st{nodes.size(), std::move(work), std::move(dependencies)});
  }

  std::deque<CUgraphNode_st> nodes;
};

namespace emu {

cudaGraph_t new_graph(CUgraph_st contents);

// Whether work is kept for a graph, in place of being queued in this stream.
bool is_kept(const Stream& stream);
cudaError_t keep(Stream& stream, Work work);

// What cudaGraphAdd...Node is gathering, if anything.
std::optional<std::vector<Work>>& collected_work();

// For a call that cannot be captured: an error, if it spoils a capture. It waits for `stream`, or
// for the whole device.
cudaError_t forbid_in_capture(Site site, const Stream* stream = nullptr);

// An event that is recorded in a capture carries the stream's place to those that wait for it.
cudaError_t join_capture(Stream& stream, const CapturePlace& place);

// For an API call that a graph can hold. `body(stream, site)` must own all that it needs.
template <typename Body>
[[gnu::always_inline]] inline cudaError_t work_call(cudaStream_t handle, cudaGraphNodeType type,
                                                    Body body) {
  return stream_call(handle, [&](Stream& stream, Site site) {
    return is_kept(stream) ? keep(stream, {type, site, body}) : body(stream, site);
  });
}

}  // namespace emu
