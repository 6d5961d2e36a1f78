#include "engine/blocks/refused_blocks.h"

namespace framemill::blocks {
namespace {

/// Some versions of one block.
struct Versions {
    /// Without the version. Without a slash, it is in roboflow_core.
    std::string_view type;
    int last = 1;
    /// Older names of the first version.
    std::string_view aliases;
    int first = 1;
    std::string_view substitute;
    std::string_view feeder;
};

constexpr std::string_view outlinerBlock = "framemill/outline_boxes@v1";
constexpr std::string_view finderStep =
    R"({"type": "roboflow_core/yolo_world_model@v1", "name": "finder", "confidence": 0.25, "iou_threshold": 0.5})";
constexpr std::string_view classifierBlock = "roboflow_core/roboflow_classification_model@v2";

void refuse(BlockRegistry& registry, std::string_view reason, std::initializer_list<Versions> blocks) {
    for (const Versions& block : blocks) {
        const std::string prefix = block.type.find('/') == std::string_view::npos ? "roboflow_core/" : "";
        for (int version = block.first; version <= block.last; ++version) {
            std::string name = prefix + std::string(block.type) + "@v" + std::to_string(version);
            registry.refuse({std::move(name), version == block.first ? block.aliases : "", reason,
                             block.substitute, block.feeder});
        }
    }
}

void refuseAsBatchProcessingDoes(BlockRegistry& registry) {
    refuse(
        registry,
        "Like Batch Processing, it lets no Workflow write files of its own. Make the data an output: it is "
        "then in the job's results.",
        {{"local_file_sink"}, {"vision_event_bundle"}});
    refuse(registry,
           "Like Batch Processing, it lets no Workflow read environment variables. Pass the value as a "
           "Workflow parameter.",
           {{"environment_secrets_store"}});
}

void refuseNetworkSinks(BlockRegistry& registry) {
    refuse(
        registry,
        "It sends messages through an outside service. Use Webhook Sink with --allow-network, or act on the "
        "job's results.",
        {{"email_notification", 2}, {"slack_notification"}, {"twilio_sms_notification", 2}});
    refuse(
        registry,
        "It stores data in an outside service. Make the data an output and upload the job's results, or use "
        "Webhook Sink with --allow-network.",
        {{"s3_sink"},
         {"microsoft_sql_server_sink"},
         {"postgresql_sink"},
         {"roboflow_enterprise/event_writer_sink"},
         {"roboflow_enterprise/kafka_producer_sink"}});
    refuse(
        registry,
        "It talks to Roboflow's platform. Make the data an output, and upload the job's results afterwards.",
        {{"asset_library_attributes"},
         {"model_monitoring_inference_aggregator"},
         {"roboflow_custom_metadata", 1, "RoboflowCustomMetadata"},
         {"roboflow_dataset_upload", 2, "RoboflowDatasetUpload"},
         {"roboflow_vision_events"}});
    refuse(
        registry,
        "It talks to live equipment, and a batch job works on recordings. Pass what it reads as a Workflow "
        "parameter, and make what it writes an output.",
        {{"modbus_tcp"},
         {"onvif_sink"},
         {"plc_reader"},
         {"plc_writer"},
         {"sinks"},
         {"roboflow_enterprise/kafka_consumer"},
         {"roboflow_enterprise/mqtt_reader"},
         {"roboflow_enterprise/mqtt_writer_sink", 2, "mqtt_writer_sink@v1"},
         {"roboflow_enterprise/opc_reader"},
         {"roboflow_enterprise/opc_writer_sink"}});
}

void refuseHostedModels(BlockRegistry& registry) {
    refuse(
        registry,
        "Roboflow has retired it. Use OpenAI or OpenAI-Compatible LLM, with VLM as Classifier for classes.",
        {{"lmm", 1, "LMM"},
         {.type = "lmm_for_classification",
          .aliases = "LMMForClassification",
          .substitute = classifierBlock}});
    refuse(
        registry,
        "It calls a hosted service that paints images. To hide objects, use Blur Visualization or Pixelate "
        "Visualization.",
        {{"stability_ai_image_gen"}, {"stability_ai_inpainting"}, {"stability_ai_outpainting"}});
    refuse(registry,
           "It searches an index on Roboflow's platform. Use a Classification Model, or Template Matching.",
           {{"visual_search"}, {.type = "visual_search_classifier", .substitute = classifierBlock}});
}

void refuseFoundationModels(BlockRegistry& registry) {
    refuse(
        registry,
        "It needs a large vision-language model. Serve one yourself and ask it with OpenAI-Compatible LLM, "
        "or "
        "use an Object Detection Model or a Classification Model with an ONNX file.",
        {{"cog_vlm", 1, "CogVLM"},
         {"cosmos3_edge"},
         {"florence_2", 2},
         {"moondream2"},
         {"qwen25vl"},
         {"qwen3_5vl", 2},
         {"qwen3vl"},
         {"smolvlm2"}});
    refuse(registry,
           "It needs Meta's Perception Encoder. CLIP Embedding describes images and texts in the same way.",
           {{.type = "perception_encoder", .substitute = "roboflow_core/clip@v1"}});
    refuse(registry,
           "It needs SAM 3, or SAM 2's memory for video. Use Find by Name (YOLO-World) and then Outline "
           "Boxes (SAM 2), "
           "in a video with a tracker between them.",
           {{.type = "sam3", .last = 3, .substitute = outlinerBlock, .feeder = finderStep},
            {"sam3_interactive"},
            {"sam3_video"},
            {.type = "seg-preview", .substitute = outlinerBlock, .feeder = finderStep},
            {"segment_anything3_3d_objects"},
            {"segment_anything_2_video"}});
    refuse(
        registry,
        "It needs a text recognition model or service. Find the characters with an Object Detection Model, "
        "and join them with Stitch OCR Detections.",
        {{"easy_ocr", 1, "EasyOCR"},
         {"glm_ocr"},
         {"google_vision_ocr"},
         {"ocr_model", 1, "OCRModel"},
         {"pp_ocr"}});
    refuse(registry, "It needs a large depth model. For sizes and distances, measure against a known object.",
           {{"depth_estimation"}});
    refuse(registry, "It needs a gaze model. A Keypoint Detection Model can find the eyes and the nose.",
           {{"gaze"}});
    refuse(registry,
           "Its models exist only for PyTorch. Use a Classification Model, or Embedding Model with Identify "
           "Outliers.",
           {{.type = "anomaly_detection_model", .substitute = classifierBlock}});
    refuse(registry, "It needs a large video model. A Classification Model can name what single frames show.",
           {{"roboflow_action_recognition_model"}});
}

/// These could run on the user's machine, but only with files that Framemill does not include.
void refuseMissingBlocks(BlockRegistry& registry) {
    refuse(
        registry,
        "It draws in 20 fonts of Roboflow's choice (Geist Mono by default), which are not included, and any "
        "other would change the labels' sizes. Use Label Visualization: it has the same texts, positions and "
        "colours, and draws non-Latin scripts.",
        {{.type = "rich_label_visualization", .substitute = "roboflow_core/label_visualization@v1"}});
}

}  // namespace

void addRefusedBlocks(BlockRegistry& registry) {
    refuseAsBatchProcessingDoes(registry);
    refuseNetworkSinks(registry);
    refuseHostedModels(registry);
    refuseFoundationModels(registry);
    refuseMissingBlocks(registry);
}

}  // namespace framemill::blocks
