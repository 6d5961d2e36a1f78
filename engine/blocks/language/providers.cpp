#include "engine/blocks/language/providers.h"

#include <algorithm>
#include <map>

#include <re2/re2.h>

#include "engine/base/text.h"

namespace framemill::blocks {
namespace {

std::vector<Provider> providerTable() {
    using enum BoxFormat;
    using namespace extra;
    constexpr std::nullopt_t any = std::nullopt;
    constexpr Service router = Service::OpenRouter;
    constexpr std::string_view claude = "claude-sonnet-4-5", gemini = "gemini-3.1-pro-preview",
                               gemma = "Gemma 4 31B - OpenRouter", kimi = "Kimi K2.6 - OpenRouter",
                               qwen = "Qwen 3.7 Plus";
    return {
        {"roboflow_core/open_ai",
         FM_TR("block", "OpenAI"),
         Service::OpenAi,
         {{2, 2, "gpt-4o", 450},
          {3, 3, "gpt-5", 450},
          {4, 4, "gpt-5.1"},
          {5, 5, "gpt-5.1", any, none, Pixels},
          {6, 6, "gpt-5.1", any, tokens, Pixels},
          {7, 7, "gpt-5.1", any, tokens | predictions, Pixels}}},
        {"roboflow_core/google_gemini",
         FM_TR("block", "Google Gemini"),
         Service::Google,
         {{1, 1, "gemini-2.5-flash", 450},
          {2, 3, gemini},
          {4, 4, gemini, any, none, ThousandthsYFirst},
          {5, 5, gemini, any, tokens, ThousandthsYFirst},
          {6, 6, gemini, any, tokens | predictions, ThousandthsYFirst}}},
        {"roboflow_core/anthropic_claude",
         FM_TR("block", "Anthropic Claude"),
         Service::Anthropic,
         {{1, 1, claude, 450},
          {2, 3, claude},
          {4, 4, claude, any, tokens, Pixels},
          {5, 5, claude, any, tokens | predictions, Pixels}}},
        {"roboflow_core/spacexai",
         FM_TR("block", "SpaceXAI Grok"),
         Service::XAi,
         {{1, 1, "grok-4.6", any, none, Percent},
          {2, 2, "grok-4.6", any, tokens, Percent},
          {3, 3, "grok-4.6", any, tokens | predictions, Percent}}},
        {.type = "roboflow_core/openrouter",
         .title = FM_TR("block", "OpenRouter"),
         .editions = {{1, 1, "", 500, none, NamedShares, 0.1},
                      {2, 2, "", 2048, tokens | thinking, NamedShares, 0.1},
                      {3, 3, "", 2048, all, NamedShares, 0.1}},
         .modelField = "model_id"},
        {"roboflow_core/google_gemma",
         FM_TR("block", "Google Gemma"),
         router,
         {{1, 2, gemma, 500, none, NamedShares, 0.1},
          {3, 3, gemma, 2048, tokens, NamedShares, 0.1},
          {4, 4, gemma, 2048, tokens | predictions, NamedShares, 0.1}},
         "google/",
         "-it"},
        {"roboflow_core/kimi_openrouter",
         FM_TR("block", "Kimi"),
         router,
         {{1, 2, kimi, 500, none, NamedShares, 0.1}, {3, 3, kimi, 500, predictions, NamedShares, 0.1}},
         "moonshotai/"},
        {"roboflow_core/llama_3_2_vision",
         FM_TR("block", "Llama 3.2 Vision"),
         router,
         {{1, 1, "11B (Free) - OpenRouter", 500, none, NamedShares, 0.1}}},
        {"roboflow_core/llama_vision",
         FM_TR("block", "Llama Vision"),
         router,
         {{2, 2, "11B - OpenRouter", 500, none, NamedShares, 0.1}}},
        {"roboflow_core/meta_vlm",
         FM_TR("block", "Meta Muse"),
         router,
         {{1, 1, "Muse Spark 1.2", 2048, thinking, NamedThousandths, any, "low"},
          {2, 2, "Muse Spark 1.3", 2048, tokens | thinking, NamedThousandths, any, "low"},
          {3, 3, "Muse Wonder", 2048, all, NamedThousandths, any, "low"}},
         "meta/"},
        {"roboflow_core/mistral_vlm",
         FM_TR("block", "Mistral"),
         router,
         {{1, 1, "Mistral Large 4", any, all, UpTo999, any, "none"}},
         "mistralai/"},
        {"roboflow_core/qwen3_5_openrouter",
         FM_TR("block", "Qwen 3.5"),
         router,
         {{1, 1, "Qwen 3.5 27B - OpenRouter", 500, none, NamedShares, 0.1}},
         "qwen/"},
        {"roboflow_core/qwen3_6_openrouter",
         FM_TR("block", "Qwen 3.6"),
         router,
         {{1, 1, "Qwen 3.6 35B A3B - OpenRouter", 500, none, NamedShares, 0.1}},
         "qwen/"},
        {.type = "roboflow_core/qwen_vlm",
         .title = FM_TR("block", "Qwen VL"),
         .editions = {{1, 1, "Qwen 3.6 27B", 500, thinking, NamedShares, 0.1},
                      {2, 2, qwen, 2048, thinking, Thousandths, any, "none"},
                      {3, 3, qwen, 2048, tokens | thinking, Thousandths, any, "none"},
                      {4, 4, qwen, 2048, all, Thousandths, any, "none"}},
         .idPrefix = "qwen/",
         .modelField = "openrouter_model_version",
         .hasBackends = true},
        {"roboflow_core/zai_vlm",
         FM_TR("block", "Z.ai GLM"),
         router,
         {{1, 1, "GLM 5V Turbo", 2048, tokens | thinking, Thousandths, any, "none"},
          {2, 2, "GLM 5V Turbo", 2048, all, Thousandths, any, "none"}},
         "z-ai/"},
    };
}

/// The names from which no rule makes the id.
const std::map<std::string_view, std::string_view>& irregularIds() {
    static const std::map<std::string_view, std::string_view> ids{
        {"11B", "meta-llama/llama-3.2-11b-vision-instruct"},
        {"11B (Free)", "meta-llama/llama-3.2-11b-vision-instruct:free"},
        {"11B (Regular)", "meta-llama/llama-3.2-11b-vision-instruct"},
        {"90B (Free)", "meta-llama/llama-3.2-90b-vision-instruct:free"},
        {"90B (Regular)", "meta-llama/llama-3.2-90b-vision-instruct"},
        {"Mistral Large 4", "mistralai/mistral-large-4-0"},
        {"Muse Glimmer", "meta/muse-glimmer-30b"},
        {"Qwen 3 VL 235B A22B", "qwen/qwen3-vl-235b-a22b-instruct"},
        {"Qwen 3.5 Flash", "qwen/qwen3.5-flash-02-23"},
        {"Qwen 3.5 Plus", "qwen/qwen3.5-plus-20260420"},
        {"claude-3-5-haiku", "claude-3-5-haiku-20241022"},
        {"claude-3-5-sonnet", "claude-sonnet-4-5"},
        {"claude-3-5-sonnet-v2", "claude-sonnet-4-5"},
        {"claude-3-7-sonnet", "claude-3-7-sonnet-20250219"},
        {"claude-3-haiku", "claude-3-haiku-20240307"},
        {"claude-3-opus", "claude-3-opus-20240229"},
        {"claude-4-5-sonnet", "claude-sonnet-4-5"},
        {"claude-4-5-sonnet-v2", "claude-sonnet-4-5"},
        {"claude-opus-4", "claude-opus-4-20250514"},
        {"claude-sonnet-4", "claude-sonnet-4-20250514"},
        {"gemini-2.5-pro-preview-03-25", "gemini-2.5-pro"},
        {"gemini-2.5-pro-preview-05-06", "gemini-2.5-pro"},
        {"gemini-2.5-pro-preview-06-05", "gemini-2.5-pro"},
    };
    return ids;
}

}  // namespace

std::string_view addressOf(Service service) {
    switch (service) {
    case Service::OpenAi: return "https://api.openai.com/v1";
    case Service::Google: return "https://generativelanguage.googleapis.com/v1beta/openai";
    case Service::Anthropic: return "https://api.anthropic.com/v1";
    case Service::XAi: return "https://api.x.ai/v1";
    default: return "https://openrouter.ai/api/v1";
    }
}

std::string Provider::idOf(const std::string& model) const {
    const std::string name = model.substr(0, model.find(" - OpenRouter"));
    if (const auto found = irregularIds().find(name); found != irregularIds().end())
        return std::string(found->second);
    if (idPrefix.empty() || name.find(' ') == std::string::npos) return model;
    std::string id = toLowerAscii(name);
    if (id.starts_with("qwen ")) id.erase(id.find(' '), 1);
    std::ranges::replace(id, ' ', '-');
    return std::string(idPrefix) + id + std::string(idSuffix);
}

std::span<const Provider> providers() {
    static const std::vector<Provider> table = providerTable();
    return table;
}

bool mustReason(std::string_view id) {
    return id.ends_with("-thinking") || id == "qwen/qwen3.8-max" || id == "z-ai/glm-5.3-flash";
}

bool isEarlyClaude(std::string_view id) {
    static const re2::RE2 early(R"(claude-(3.*|[a-z]+-4(-[0-6])?(-\d{8}|-latest)?))");
    return re2::RE2::FullMatch(id, early);
}

bool isEarlyGpt5(std::string_view id) {
    return id == "gpt-5.1" || id == "gpt-5" || id == "gpt-5-mini" || id == "gpt-5-nano";
}

}  // namespace framemill::blocks
