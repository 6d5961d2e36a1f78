#include "engine/blocks/refused_blocks.h"

namespace framemill {

void addRefusedBlocks(BlockRegistry& registry) {
    registry.refuse(
        {"roboflow_core/local_file_sink@v1", "",
         "Like Batch Processing, it lets no Workflow write files of its own. Make the data an output: "
         "it is then in the job's results."});
    registry.refuse(
        {"roboflow_core/environment_secrets_store@v1", "",
         "Like Batch Processing, it lets no Workflow read environment variables. Pass the value as a "
         "Workflow parameter."});
}

}  // namespace framemill
