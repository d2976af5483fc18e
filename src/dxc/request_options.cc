// DXC's options that choose outputs and the optimizer, and all those that Umber ignores or refuses.
// Those for reading HLSL are in options/hlsl_options.cc.
#include "absl/strings/match.h"
#include "base/split.h"
#include "dxc/request.h"

namespace umber::dxc {
namespace {

using options::ForCommand;
using options::Set;
using options::SetNumber;
using options::SetText;
using options::Value;

using Row = options::Option<Request>;

// An option that changes nothing in SPIR-V.
constexpr Row Ignored(std::string_view name, std::string_view value = {}) {
  return {{name, value}, [](Request&, Value) { return true; }};
}

constexpr Row Refused(std::string_view name, std::string_view reason, std::string_view value = {}) {
  return {{.name = name, .value = value, .refusal = reason}, nullptr};
}

constexpr std::string_view kForDxil = "is for DXIL, which Umber does not write";
constexpr std::string_view kForRewriter = "is for DXC's rewriter, which Umber does not replace";
constexpr std::string_view kForInternals =
    "is about DXC's internals; Umber has '--dump-ir' and '--time-passes'";
constexpr std::string_view kNotImplemented = "is not implemented";

bool SetOptimizationLevel(Request& request, Value value) {
  request.generate.optimization = value.number == 0 ? Optimization::kOff : Optimization::kOn;
  request.keeps_unused_inputs = value.number == 0;
  return true;
}

bool AskForQuickest(Request& request, Value) {
  request.generate.optimization = Optimization::kOff;
  return true;
}

bool SetOptimizerFlags(Request& request, Value value) {
  request.optimizer_flags.clear();
  while (!value.text.empty()) request.optimizer_flags.emplace_back(TakeUntil(value.text, ','));
  return true;
}

constexpr Row kRequestOptions[] = {
    {ForCommand("-Fo", "FILE", "Where to write the SPIR-V"),
     [](Request& r, Value v) { return Set(r.output, v.text) && Set(r.output_is_object, true); }},
    {ForCommand("-Fc", "FILE", "Write its assembly"), SetText<&Request::assembly>},
    {ForCommand("-Fh", "FILE", "Write it as a C array"), SetText<&Request::header>},
    {ForCommand("-Vn", "NAME", "That array's name; by default g_ and the entry point's"),
     SetText<&Request::header_variable>},
    {ForCommand("-Fe", "FILE", "Write diagnostics here, not on standard error"),
     SetText<&Request::diagnostics>},
    {ForCommand("-P", "", "Preprocess, and stop"), SetNumber<&Request::preprocess_only>},
    {ForCommand("-Fi", "FILE", "Where -P writes; the same as -o"), SetText<&Request::output>},
    {ForCommand("-Po", "FILE", ""),
     [](Request& r, Value v) { return Set(r.output, v.text) && Set(r.preprocess_only, true); }},
    {ForCommand("-M", "", "Print a Make rule for the included files, and stop"),
     SetNumber<&Request::only_dependencies>},
    {ForCommand("-MD", "", "Also write that rule, to the input's name with .d"),
     SetNumber<&Request::wants_dependencies>},
    {ForCommand("-MF", "FILE", "Also write that rule, to this file"),
     SetText<&Request::dependencies>},
    {ForCommand("-H", "", "List the included files, on standard error"),
     SetNumber<&Request::list_includes>},
    {ForCommand("-Vi", "", ""), SetNumber<&Request::list_includes>},
    {ForCommand("-fdiagnostics-format", "clang|msvc|vi", "How a diagnostic gives its place"),
     SetNumber<&Request::place_style>},
    {ForCommand("-ferror-limit", "NUMBER", "Show at most this many errors, unless it is 0"),
     SetNumber<&Request::error_limit>,
     {},
     options::FromDecimal},
    {{"-encoding", "utf8"},
     [](Request&, Value v) {
       return absl::EqualsIgnoreCase({v.text.data(), v.text.size()}, "utf8");
     }},

    {{"-Zi", "", "Write the source's text and lines"}, SetNumber<&Request::wants_usual_debugging>},
    {{"-O", "0|1|2|3", "Optimize, unless it is 0; by default 3 for SPIR-V"}, SetOptimizationLevel},
    {{"-O1experimental", "", "Translate as quickly as possible, without optimizing"},
     AskForQuickest},
    {{"-Od", "", "Never optimize"}, SetNumber<&Request::optimization_disabled>},
    {{"-Oconfig", "FLAG[,FLAG]...", "Run these of spirv-opt's passes instead"}, SetOptimizerFlags},

    // These shape DXIL, its container or its listing.
    Ignored("-all-resources-bound"),
    Ignored("-all_resources_bound"),
    Ignored("-binding-table-define", "NAME"),
    Ignored("-Cc"),
    Ignored("-default-linkage", "KIND"),
    Ignored("-disable-lifetime-markers"),
    Ignored("-disable-payload-qualifiers"),
    Ignored("-enable-lifetime-markers"),
    Ignored("-enable-payload-qualifiers"),
    Ignored("-export-shaders-only"),
    Ignored("-exports", "LIST"),
    Ignored("-flegacy-resource-reservation"),
    Ignored("-force-rootsig-ver", "VERSION"),
    Ignored("-force-zero-store-lifetimes"),
    Ignored("-force_rootsig_ver", "VERSION"),
    Ignored("-ignore-opt-semdefs"),
    Ignored("-ignore-semdef", "NAME"),
    Ignored("-Lx"),
    Ignored("-Ni"),
    Ignored("-No"),
    Ignored("-no-legacy-cbuf-layout"),
    Ignored("-not_use_legacy_cbuf_load"),
    Ignored("-override-semdef", "DEFINITION"),
    Ignored("-pack-prefix-stable"),
    Ignored("-pack_prefix_stable"),
    Ignored("-precise-output", "SEMANTIC"),
    Ignored("-Qembed_debug"),
    Ignored("-Qkeep_reflect_in_dxil"),
    Ignored("-Qpdb_in_private"),
    Ignored("-Qsource_in_debug_module"),
    Ignored("-Qstrip_debug"),
    Ignored("-Qstrip_priv"),
    Ignored("-Qstrip_reflect"),
    Ignored("-Qstrip_reflect_from_dxil"),
    Ignored("-Qstrip_rootsignature"),
    Ignored("-res-may-alias"),
    Ignored("-res_may_alias"),
    Ignored("-rootsig-define", "NAME"),
    Ignored("-validator-version", "VERSION"),
    Ignored("-Zs"),
    Ignored("-Zsb"),
    Ignored("-Zss"),

    // These steer DXC's own optimizer, or ask for what Umber does anyway.
    Ignored("-fassociative-math"),
    Ignored("-fcgl"),
    Ignored("-fconstexpr-depth", "NUMBER"),
    Ignored("-fconstexpr-steps", "NUMBER"),
    Ignored("-fhonor-infinities"),
    Ignored("-fhonor-nans"),
    Ignored("-flimited-precision", "BITS"),
    Ignored("-fnew-inlining-behavior"),
    Ignored("-fno-associative-math"),
    Ignored("-fno-honor-infinities"),
    Ignored("-fno-honor-nans"),
    Ignored("-fno-reciprocal-math"),
    Ignored("-fno-unsafe-math-optimizations"),
    Ignored("-fsigned-zeros"),
    Ignored("-fspv-fix-func-call-arguments"),
    Ignored("-fspv-reduce-load-size"),
    Ignored("-fspv-use-emulated-heap"),
    Ignored("-funsafe-math-optimizations"),
    Ignored("-Ges"),
    Ignored("-Gfa"),
    Ignored("-Gfp"),
    Ignored("-memdep-block-scan-limit", "NUMBER"),
    Ignored("-opt-disable", "NAME"),
    Ignored("-opt-enable", "NAME"),
    Ignored("-opt-select", "NAME VARIANT"),
    Ignored("-preserve-intermediate-values"),
    Ignored("-Vd"),

    // These are about DXC's messages, or its process.
    Ignored("-disable-exception-handling"),
    Ignored("-fconstexpr-backtrace-limit", "NUMBER"),
    Ignored("-fdiagnostics-color"),
    Ignored("-fdiagnostics-show-category", "KIND"),
    Ignored("-fdiagnostics-show-option"),
    Ignored("-fdisable-loc-tracking"),
    Ignored("-fno-diagnostics-show-option"),
    Ignored("-ftime-trace-granularity", "NUMBER"),
    Ignored("-nologo"),
    Ignored("-Qunused-arguments"),
    Ignored("-verbose"),

    Refused("-Fd", kForDxil, "FILE"),
    Refused("-Fre", kForDxil),
    Refused("-Frs", kForDxil),
    Refused("-Fsh", kForDxil),
    Refused("-dumpbin", kForDxil),
    Refused("-extractrootsignature", kForDxil),
    Refused("-getprivate", kForDxil, "FILE"),
    Refused("-import-binding-table", kForDxil),
    Refused("-link", kForDxil),
    Refused("-recompile", kForDxil),
    Refused("-setprivate", kForDxil, "FILE"),
    Refused("-setrootsignature", kForDxil, "FILE"),
    Refused("-skip-serialization", kForDxil),
    Refused("-verifyrootsignature", kForDxil, "FILE"),

    Refused("-decl-global-cb", kForRewriter),
    Refused("-extract-entry-uniforms", kForRewriter),
    Refused("-global-extern-by-default", kForRewriter),
    Refused("-keep-user-macro", kForRewriter),
    Refused("-line-directive", kForRewriter),
    Refused("-remove-unused-functions", kForRewriter),
    Refused("-remove-unused-globals", kForRewriter),
    Refused("-skip-fn-body", kForRewriter),
    Refused("-skip-static", kForRewriter),
    Refused("-unchanged", kForRewriter),

    Refused("-Odump", kForInternals),
    Refused("-ast-dump", kForInternals),
    Refused("-ast-dump-implicit", kForInternals),
    Refused("-external", kForInternals),
    Refused("-external-fn", kForInternals),
    Refused("-fspv-print-all", kForInternals),
    Refused("-ftime-report", kForInternals),
    Refused("-ftime-trace", kForInternals),
    Refused("-print-after", kForInternals),
    Refused("-print-after-all", kForInternals),
    Refused("-print-before", kForInternals),
    Refused("-print-before-all", kForInternals),
    Refused("-verify", kForInternals),

    Refused("-Gec", kNotImplemented),
    Refused("-fspv-use-descriptor-heap", kNotImplemented),
    Refused("-metal", kNotImplemented),
};

}  // namespace

std::span<const options::Option<Request>> RequestOptions() { return kRequestOptions; }

}  // namespace umber::dxc
