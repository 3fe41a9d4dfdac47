// Turning what is queued in streams into a graph.
#include "emulator/api/graphs.hpp"

namespace emu {

struct Capture {
  Site site;
  cudaStreamCaptureMode mode;
  std::vector<Stream*> streams;  // the first began it; none once it has ended
  CUgraph_st graph = {};
  bool is_spoilt = false;
};

namespace {

std::vector<std::shared_ptr<Capture>>& open_captures() {
  static auto& captures = *new std::vector<std::shared_ptr<Capture>>;
  return captures;
}

// The default stream waits for every stream that is not non-blocking.
bool waits_for(const Stream& stream, const Capture& capture) {
  return std::ranges::any_of(capture.streams, [&](const Stream* captured) {
    return captured == &stream || (stream.index == 0 && captured->waits_for_default);
  });
}

cudaError_t spoil(Capture& capture, Site site, const char* deed, const char* cure,
                  cudaError_t error) {
  capture.is_spoilt = true;
  run_log().add({.kind = "invalid-launch",
                 .severity = Severity::error,
                 .subject = "",
                 .details = {deed, "the capture began at {see}, and now gives no graph", cure},
                 .sites = {site},
                 .see_also = capture.site});
  return error;
}

// Every node must be one of the last in the first stream, or have another after it.
bool is_joined(const Capture& capture) {
  std::set<size_t> followed = capture.streams.front()->captured.last_nodes;
  for (const CUgraphNode_st& node : capture.graph.nodes) {
    followed.insert(node.dependencies.begin(), node.dependencies.end());
  }
  return followed.size() == capture.graph.nodes.size();
}

}  // namespace

bool is_kept(const Stream& stream) {
  return collected_work() || std::ranges::any_of(open_captures(), [&](const auto& capture) {
           return waits_for(stream, *capture);
         });
}

cudaError_t keep(Stream& stream, Work work) {
  if (collected_work()) {
    collected_work()->push_back(std::move(work));
    return cudaSuccess;
  }
  auto& [capture, last_nodes] = stream.captured;
  if (capture == nullptr) return forbid_in_capture(work.site, &stream);
  if (capture->is_spoilt) return cudaErrorStreamCaptureInvalidated;
  last_nodes = {capture->graph.add({std::move(work)}, last_nodes).index};
  return cudaSuccess;
}

cudaError_t forbid_in_capture(Site site, const Stream* stream) {
  for (const std::shared_ptr<Capture>& capture : open_captures()) {
    if (stream == nullptr ? capture->mode == cudaStreamCaptureModeRelaxed
                          : !waits_for(*stream, *capture))
      continue;
    if (stream != nullptr && stream->index == 0) {
      return spoil(*capture, site, "the default stream is used here during a capture",
                   "Give the captured stream to every launch, and copy with cudaMemcpyAsync.",
                   cudaErrorStreamCaptureImplicit);
    }
    return spoil(*capture, site, "this call allocates or waits during a capture",
                 "Captured work does not run yet. Allocate before the capture, and wait after "
                 "cudaGraphLaunch.",
                 cudaErrorStreamCaptureUnsupported);
  }
  return cudaSuccess;
}

cudaError_t join_capture(Stream& stream, const CapturePlace& place) {
  if (place.capture->streams.empty()) return cudaErrorInvalidValue;
  if (stream.captured.capture == nullptr) {
    stream.captured.capture = place.capture;
    place.capture->streams.push_back(&stream);
  }
  if (stream.captured.capture != place.capture) return cudaErrorStreamCaptureMerge;
  stream.captured.last_nodes.insert(place.last_nodes.begin(), place.last_nodes.end());
  return cudaSuccess;
}

}  // namespace emu

inline namespace emu_device {

using emu::answer, emu::Site, emu::Stream, emu::stream_call;

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return stream_call(stream, [&](Stream& found, Site site) {
    if (found.captured.capture != nullptr) return cudaErrorIllegalState;
    const auto capture = std::make_shared<emu::Capture>(emu::Capture{site, mode, {&found}});
    if (found.index == 0) {
      return emu::spoil(*capture, site, "the default stream cannot be captured",
                        "Create a stream, and give it to every launch.",
                        cudaErrorStreamCaptureUnsupported);
    }
    found.captured = {emu::open_captures().emplace_back(capture), {}};
    return cudaSuccess;
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return stream_call(stream, [&](Stream& found, Site site) {
    const std::shared_ptr<emu::Capture> capture = found.captured.capture;
    if (capture == nullptr) return cudaErrorIllegalState;
    if (capture->streams.front() != &found) return cudaErrorStreamCaptureUnmatched;
    const cudaError_t error =
        capture->is_spoilt ? cudaErrorStreamCaptureInvalidated
        : emu::is_joined(*capture)
            ? cudaSuccess
            : emu::spoil(*capture, site,
                         "another stream has captured work that this one does not wait for",
                         "Record an event there, and make this stream wait for it before the "
                         "capture ends.",
                         cudaErrorStreamCaptureUnjoined);
    for (Stream* each : std::exchange(capture->streams, {})) each->captured = {};
    std::erase(emu::open_captures(), capture);
    answer(graph, error == cudaSuccess ? emu::new_graph(std::move(capture->graph)) : nullptr);
    return error;
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return stream_call(stream, [&](Stream& found, Site) {
    const emu::Capture* capture = found.captured.capture.get();
    return answer(status, capture == nullptr   ? cudaStreamCaptureStatusNone
                          : capture->is_spoilt ? cudaStreamCaptureStatusInvalidated
                                               : cudaStreamCaptureStatusActive);
  });
}

}  // namespace emu_device
