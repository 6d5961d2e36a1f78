<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en">
<context>
    <name>message</name>
    <message>
        <source>--gpus chooses among this machine&apos;s GPUs, and a cluster gives each task its own.</source>
        <translation>“GPUs” chooses among this machine&apos;s GPUs, and a cluster gives each task its own.</translation>
    </message>
    <message>
        <source>--gpus takes up to 64 numbers, such as 0,1, and not &apos;%1&apos;.</source>
        <translation>--gpus takes up to 64 numbers, such as 0,1, and not &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>--image-outputs-to-save saves nothing without --save-image-outputs or --save-video.</source>
        <translation>“Outputs to save” saves nothing without “Save image outputs” or “Save video”.</translation>
    </message>
    <message>
        <source>--max-attempts must be at least 1.</source>
        <translation>--max-attempts must be at least 1.</translation>
    </message>
    <message>
        <source>--model gives a file for &apos;%1&apos;, but no step names that model.</source>
        <translation>“Model files” has a file for &apos;%1&apos;, but no step names that model.</translation>
    </message>
    <message>
        <source>--notifications-url must start with https:// or http://.</source>
        <translation>--notifications-url must start with https:// or http://.</translation>
    </message>
    <message>
        <source>--parallel-downloads must be from 1 to 64.</source>
        <translation>--parallel-downloads must be from 1 to 64.</translation>
    </message>
    <message>
        <source>--references must be a local file or an https:// URL.</source>
        <translation>--references must be a local file or an https:// URL.</translation>
    </message>
    <message>
        <source>--save-video needs an output that holds one image for each frame, and the Workflow has none.</source>
        <translation>“Save video” needs an output that holds one image for each frame, and the Workflow has none.</translation>
    </message>
    <message>
        <source>--slurm-option needs --backend slurm.</source>
        <translation>“Slurm options” need “Run on” to be “Slurm cluster”.</translation>
    </message>
    <message>
        <source>A task came close to its share of --max-memory, %1.</source>
        <translation>A task came close to its share of the “Memory limit”, %1.</translation>
    </message>
    <message>
        <source>Change --gpus.</source>
        <translation>Change “GPUs”.</translation>
    </message>
    <message>
        <source>Check its driver, or pass --machine-type cpu.</source>
        <translation>Check its driver, or set “Machine type” to CPU.</translation>
    </message>
    <message>
        <source>Check the cluster and each --slurm-option, then restart the job.</source>
        <translation>Check the cluster and the “Slurm options”, then restart the job.</translation>
    </message>
    <message>
        <source>Check the machine&apos;s memory and GPU, or try another --machine-type.</source>
        <translation>Check the machine&apos;s memory and GPU, or try another “Machine type”.</translation>
    </message>
    <message>
        <source>Choose among %1 with --workflow-output.</source>
        <translation>Choose among %1 under “Output” on the “Pictures” tab.</translation>
    </message>
    <message>
        <source>Choose another --batch-id.</source>
        <translation>Choose another --batch-id.</translation>
    </message>
    <message>
        <source>Choose another --id.</source>
        <translation>Choose another “Model ID”.</translation>
    </message>
    <message>
        <source>Choose another --job-id, or delete that job.</source>
        <translation>Delete that job, or create a new one.</translation>
    </message>
    <message>
        <source>Choose another --job-id.</source>
        <translation>Choose another --job-id.</translation>
    </message>
    <message>
        <source>Choose another --output, or pass --overwrite to replace it.</source>
        <translation>Choose another “Output folder”.</translation>
    </message>
    <message>
        <source>Choose another --output.</source>
        <translation>Choose another “Output folder”.</translation>
    </message>
    <message>
        <source>Choose another --target-dir, or pass --override-existing to replace it.</source>
        <translation>Choose another folder.</translation>
    </message>
    <message>
        <source>Choose another name, or replace it with --overwrite.</source>
        <translation>Choose another name with “Change…”.</translation>
    </message>
    <message>
        <source>Choose one with --file: %1.</source>
        <translation>Type one of these in “ONNX file”: %1.</translation>
    </message>
    <message>
        <source>Choose others with --bands.</source>
        <translation>Choose others in “Bands of TIFFs”, under “Advanced options”.</translation>
    </message>
    <message>
        <source>Choose the output to score with --workflow-output.</source>
        <translation>Choose the output to score with --workflow-output.</translation>
    </message>
    <message>
        <source>Choose them with --bands.</source>
        <translation>Choose them in “Bands of TIFFs”, under “Advanced options”.</translation>
    </message>
    <message>
        <source>Connect it again, then resume the job or repeat the command.</source>
        <translation>Connect it again, then resume the job.</translation>
    </message>
    <message>
        <source>Download md_v5a.0.1.pt from https://github.com/agentmorris/MegaDetector/releases/tag/v5.0, and add it with `framemill models add md_v5a.0.1.pt`, or drop it on the window.</source>
        <translation>Download md_v5a.0.1.pt from https://github.com/agentmorris/MegaDetector/releases/tag/v5.0, and drop it on the window.</translation>
    </message>
    <message>
        <source>Download the model, and use `framemill models add`.</source>
        <translation>Download the model yourself, and use “Add model…”.</translation>
    </message>
    <message>
        <source>Export it again; YOLOv7&apos;s exporter needs --grid.</source>
        <translation>Export it again; YOLOv7&apos;s exporter needs `--grid`.</translation>
    </message>
    <message>
        <source>Export them without --keep-archives.</source>
        <translation>Export them in another format.</translation>
    </message>
    <message>
        <source>For pictures of images, pass --save-image-outputs.</source>
        <translation>For pictures of images, turn on “Save image outputs”.</translation>
    </message>
    <message>
        <source>For the positions of cameras, use &apos;geojson&apos;.</source>
        <translation>For the positions of cameras, use “Detections (GeoJSON)”.</translation>
    </message>
    <message>
        <source>Free some memory, or change --machine-type.</source>
        <translation>Free some memory, or change the “Machine type”.</translation>
    </message>
    <message>
        <source>Free some memory, raise --max-memory, or make the picture smaller.</source>
        <translation>Free some memory, raise the “Memory limit” under “Restart”, or make the picture smaller.</translation>
    </message>
    <message>
        <source>Get it again, with --replace.</source>
        <translation>Remove it on the “Models” page, and get it again.</translation>
    </message>
    <message>
        <source>Give --labels with a COCO .json file, a YOLO dataset&apos;s data.yaml, or a folder of YOLO .txt files.</source>
        <translation>Give --labels with a COCO .json file, a YOLO dataset&apos;s data.yaml, or a folder of YOLO .txt files.</translation>
    </message>
    <message>
        <source>Give it with --raw-video-fps.</source>
        <translation>Put the rate into their names, as in gate_20fps.h264.</translation>
    </message>
    <message>
        <source>Give the model a name such as my-model/1, and pass --model my-model/1=FILE.onnx.</source>
        <translation>Add the file on the “Models” page, and use its ID, such as my-model/1.</translation>
    </message>
    <message>
        <source>Go on with `framemill shard run` and `merge`, or `split` again; or resume or restart it with --backend local or --backend slurm.</source>
        <translation>Go on with it from the command line, where it was split.</translation>
    </message>
    <message>
        <source>If it is a transformers or timm model, run `optimum-cli export onnx --model %1 FOLDER`, then `framemill models add FOLDER`.</source>
        <translation>If it is a transformers or timm model, run `optimum-cli export onnx --model %1 FOLDER`, then drop that folder on the window.</translation>
    </message>
    <message>
        <source>If such pictures are not labelled yet, use --unlabelled skip.</source>
        <translation>If such pictures are not labelled yet, use --unlabelled skip.</translation>
    </message>
    <message>
        <source>If such pictures show nothing, use --unlabelled empty.</source>
        <translation>If such pictures show nothing, give them empty labels.</translation>
    </message>
    <message>
        <source>If the files have moved, say where with --input.</source>
        <translation>If the files have moved, show where with “Locate…”.</translation>
    </message>
    <message>
        <source>If the job is running or was killed, give its --data-dir too.</source>
        <translation>If the job is running or was killed, open it from the “Jobs” page.</translation>
    </message>
    <message>
        <source>If the model does not know them, choose the others with --class.</source>
        <translation>If the model does not know them, choose the others with --class.</translation>
    </message>
    <message>
        <source>Install Python 3 with its venv module, or name one that has the exporter with --python.</source>
        <translation>Install Python 3 with its venv module.</translation>
    </message>
    <message>
        <source>Leave out --file and --revision.</source>
        <translation>Leave “ONNX file” empty.</translation>
    </message>
    <message>
        <source>Leave out --part-name.</source>
        <translation>Leave out --part-name.</translation>
    </message>
    <message>
        <source>Leave out that --slurm-option.</source>
        <translation>Leave it out of the “Slurm options”.</translation>
    </message>
    <message>
        <source>Make the data an output and upload the job&apos;s results, or use Webhook Sink with --allow-network.</source>
        <translation>Make the data an output and upload the job&apos;s results, or use Webhook Sink with “Let steps use the network”.</translation>
    </message>
    <message>
        <source>Measure it with --sample.</source>
        <translation>Measure it with “Try on a small sample”.</translation>
    </message>
    <message>
        <source>Move it, or choose another --id.</source>
        <translation>Move it, or choose another “Model ID”.</translation>
    </message>
    <message>
        <source>Move the file aside, or pass --data-dir.</source>
        <translation>Move the file aside, or set FRAMEMILL_DATA_DIR to another folder.</translation>
    </message>
    <message>
        <source>Name a local folder with --data-dir or $FRAMEMILL_DATA_DIR; inputs and results may stay remote.</source>
        <translation>Set FRAMEMILL_DATA_DIR to a local folder; inputs and results may stay remote.</translation>
    </message>
    <message>
        <source>Name one on a shared file system with --output, after moving any results of the job there.</source>
        <translation>Choose an “Output folder” on a shared file system.</translation>
    </message>
    <message>
        <source>Only --overwrite asks for them again.</source>
        <translation>To ask for them again, restart the job with all files.</translation>
    </message>
    <message>
        <source>Or leave the folder as it is, and choose another --output.</source>
        <translation>Or leave the folder as it is, and choose another “Output folder”.</translation>
    </message>
    <message>
        <source>Or mark some pictures as checked: see `framemill correct --help`.</source>
        <translation>Or mark some pictures as checked: see `framemill correct --help`.</translation>
    </message>
    <message>
        <source>Or start from the beginning with --overwrite, which keeps an edited file.</source>
        <translation>Or restart the job with all files, which keeps an edited file.</translation>
    </message>
    <message>
        <source>Or start it anew with --overwrite and --raw-video-fps.</source>
        <translation>“New job like this” does that.</translation>
    </message>
    <message>
        <source>Pass --data-dir.</source>
        <translation>Set FRAMEMILL_DATA_DIR to a folder.</translation>
    </message>
    <message>
        <source>Pass --machine-type cpu or --machine-type gpu.</source>
        <translation>Set “Machine type” to CPU or GPU.</translation>
    </message>
    <message>
        <source>Pass --machine-type cpu to plan without one.</source>
        <translation>Set “Machine type” to CPU to run without one.</translation>
    </message>
    <message>
        <source>Pass --machine-type cpu to run without one.</source>
        <translation>Set “Machine type” to CPU to run without one.</translation>
    </message>
    <message>
        <source>Pass --model %1=FILE.onnx, or keep it for every job with `framemill models add FILE --id %2`.</source>
        <translation>Add its file on the “Models” page, with the ID %1.</translation>
    </message>
    <message>
        <source>Pass --replace, or choose another --id.</source>
        <translation>Remove that first, or choose another “Model ID”.</translation>
    </message>
    <message>
        <source>Passed over %1: --recursive stages those too.</source>
        <translation>Passed over %1: --recursive stages those too.</translation>
    </message>
    <message>
        <source>Plan without --sample, or without that step.</source>
        <translation>Try a job on a few files instead.</translation>
    </message>
    <message>
        <source>Plug its disk in again, then resume the job or run the same command, with the new path if that has changed.</source>
        <translation>Plug its disk in again and resume the job, or show where it is now with “Locate…”.</translation>
    </message>
    <message>
        <source>Plug their disk in, name their new place with --output, or pass --overwrite to start afresh.</source>
        <translation>Plug their disk in, or show their new place with “Locate…”.</translation>
    </message>
    <message>
        <source>Plug their disk in, or name their new place with --output.</source>
        <translation>Plug their disk in, or show their new place with “Locate…”.</translation>
    </message>
    <message>
        <source>Put the old one back, or name it with --model, and restart the job.</source>
        <translation>Put the old one back, and restart the job.</translation>
    </message>
    <message>
        <source>Raise --max-file-size.</source>
        <translation>Raise --max-file-size.</translation>
    </message>
    <message>
        <source>Raise --max-memory above %1, or lower --max-parallel-tasks.</source>
        <translation>Raise the “Memory limit” above %1, or lower “Machines at once”.</translation>
    </message>
    <message>
        <source>Raise --max-memory above that.</source>
        <translation>Raise the “Memory limit” above that.</translation>
    </message>
    <message>
        <source>Read it, and pass --allow-python if you trust it.</source>
        <translation>Read it with “See the code…”, and allow it if you trust it.</translation>
    </message>
    <message>
        <source>Remove that first, or choose another --id.</source>
        <translation>Remove that first, or choose another “Model ID”.</translation>
    </message>
    <message>
        <source>Rename %1, or stage a folder above both with --recursive.</source>
        <translation>Rename %1, or add a folder that holds both.</translation>
    </message>
    <message>
        <source>Restart the job with a much longer --max-runtime-seconds, or none.</source>
        <translation>Restart the job with much higher “Processing Timeout Hours”, or none.</translation>
    </message>
    <message>
        <source>Resume it, or run the same command again.</source>
        <translation>Resume it.</translation>
    </message>
    <message>
        <source>Resume the job, or run the same command again.</source>
        <translation>Resume the job.</translation>
    </message>
    <message>
        <source>Run each with `framemill shard run`, then `framemill shard merge`.</source>
        <translation>Run and merge them from the command line, where the job was split.</translation>
    </message>
    <message>
        <source>Run the job again with --overwrite.</source>
        <translation>Restart the job with all files.</translation>
    </message>
    <message>
        <source>Run this on a login node of the cluster, or leave out --backend slurm.</source>
        <translation>Run this on a login node of the cluster, or set “Run on” to “This computer”.</translation>
    </message>
    <message>
        <source>Run with --allow-network, or set &apos;disable_sink&apos;.</source>
        <translation>Turn on “Let steps use the network”, or set &apos;disable_sink&apos;.</translation>
    </message>
    <message>
        <source>Run with --allow-network.</source>
        <translation>Turn on “Let steps use the network”.</translation>
    </message>
    <message>
        <source>Say which are the same with --rename FOUND=LABELLED.</source>
        <translation>Give the labels&apos; classes the names that the model has for them.</translation>
    </message>
    <message>
        <source>Say which frame with --frame.</source>
        <translation>Say which frame with --frame.</translation>
    </message>
    <message>
        <source>See failures.jsonl, then repair them or raise --max-image-failure-rate, and restart the job.</source>
        <translation>See “Failures”, then repair them or raise the “Share of images that may fail”, and restart the job.</translation>
    </message>
    <message>
        <source>Set that with %1</source>
        <translation>Give that in the model&apos;s settings.</translation>
    </message>
    <message>
        <source>Stage them in parts, under one --batch-id.</source>
        <translation>Stage them in parts, under one --batch-id.</translation>
    </message>
    <message>
        <source>Stop keeping that batch first: keep-batch --undo -b %1</source>
        <translation>Select that batch and press “Let expire” first.</translation>
    </message>
    <message>
        <source>The --models-dir %1 does not exist.</source>
        <translation>The model folder %1 does not exist.</translation>
    </message>
    <message>
        <source>The format &apos;yolo&apos; writes them, into `images`.</source>
        <translation>The format “YOLO dataset” writes them, into `images`.</translation>
    </message>
    <message>
        <source>The formats &apos;counts&apos;, &apos;sorted&apos; and &apos;jsonl&apos; need no positions.</source>
        <translation>The formats “Counts per image (CSV)”, “Files sorted by class” and “Rows (JSONL)” need no positions.</translation>
    </message>
    <message>
        <source>The input holds no video, so --save-video saves nothing.</source>
        <translation>The input holds no video, so “Save video” saves nothing.</translation>
    </message>
    <message>
        <source>The rest should take about %1: restart the job with --max-runtime-seconds %2.</source>
        <translation>The rest should take about %1: restart the job with higher “Processing Timeout Hours”.</translation>
    </message>
    <message>
        <source>To count them once, remove the copies and run the job again with --overwrite, which keeps your corrections.</source>
        <translation>To count them once, remove the copies and restart the job with all files, which keeps your corrections.</translation>
    </message>
    <message>
        <source>To give one, set the clock of a photo, or of a folder of videos, to its start (counting --clock).</source>
        <translation>To give one, type the start of a photo, or of a folder of videos, in “True start, or shift”.</translation>
    </message>
    <message>
        <source>To give times, set the folder&apos;s clock to its start (counting --clock).</source>
        <translation>To give times, type the folder&apos;s start in “True start, or shift”.</translation>
    </message>
    <message>
        <source>To keep both, choose another --output, or put the new files in a subfolder of their own.</source>
        <translation>To keep both, choose another “Output folder”, or put the new files in a subfolder of their own.</translation>
    </message>
    <message>
        <source>To process everything anew, pass --overwrite.</source>
        <translation>To process everything anew, restart the job with all files.</translation>
    </message>
    <message>
        <source>To replace the results, pass --overwrite.</source>
        <translation>To replace the results, restart the job with all files.</translation>
    </message>
    <message>
        <source>To run without it, pass --machine-type cpu.</source>
        <translation>To run without it, set “Machine type” to CPU.</translation>
    </message>
    <message>
        <source>To score one as a class of the labels, use --rename FOUND=LABELLED.</source>
        <translation>To score one, give its class the same name in the labels.</translation>
    </message>
    <message>
        <source>To tell such files from empty ones, run the job again with --overwrite.</source>
        <translation>To tell such files from empty ones, restart the job with all files.</translation>
    </message>
    <message>
        <source>To use that, choose another --output or pass --overwrite.</source>
        <translation>To use that, create a new job from the template.</translation>
    </message>
    <message>
        <source>Try &apos;sorted&apos; or &apos;csv&apos;.</source>
        <translation>Try “Files sorted by class” or “Detections (CSV)”.</translation>
    </message>
    <message>
        <source>Update Framemill, or pass another --data-dir.</source>
        <translation>Update Framemill, or set FRAMEMILL_DATA_DIR to another folder.</translation>
    </message>
    <message>
        <source>Update Framemill, or use another --data-dir.</source>
        <translation>Update Framemill, or set FRAMEMILL_DATA_DIR to another folder.</translation>
    </message>
    <message>
        <source>Use Webhook Sink with --allow-network, or act on the job&apos;s results.</source>
        <translation>Use Webhook Sink with “Let steps use the network”, or act on the job&apos;s results.</translation>
    </message>
    <message>
        <source>Wait for it (show-job-details --wait), or pause it to get the rows that it has.</source>
        <translation>Wait for it, or pause it to get the rows that it has.</translation>
    </message>
    <message>
        <source>Wait for it, stop it, or choose another --output.</source>
        <translation>Wait for it, stop it, or choose another “Output folder”.</translation>
    </message>
    <message>
        <source>Write it like --slurm-option partition=gpu.</source>
        <translation>Write it like partition=gpu.</translation>
    </message>
    <message>
        <source>`framemill batch-processing list-jobs` lists those that exist.</source>
        <translation>The “Jobs” page lists those that exist.</translation>
    </message>
    <message>
        <source>`framemill blocks` lists them all.</source>
        <translation>“Add step” lists them all.</translation>
    </message>
    <message>
        <source>`framemill data-staging list-batches` lists those that exist.</source>
        <translation>The “Data Staging” page lists those that exist.</translation>
    </message>
    <message>
        <source>`framemill models check` names the first layer at fault.</source>
        <translation>In a terminal, `framemill models check` names the first layer at fault.</translation>
    </message>
    <message>
        <source>`framemill models check` names the layer.</source>
        <translation>In a terminal, `framemill models check` names the layer.</translation>
    </message>
    <message>
        <source>`framemill models list` shows what it has.</source>
        <translation>The “Models” page shows what it has.</translation>
    </message>
    <message>
        <source>`framemill review OUT` and the export &apos;objects&apos; list them.</source>
        <translation>The “Review” tab lists them.</translation>
    </message>
    <message>
        <source>`framemill workflows templates` lists the templates.</source>
        <translation>The “Workflows” page lists the templates.</translation>
    </message>
    <message>
        <source>its Python code runs only with --allow-python.</source>
        <translation>its Python code runs only once you have allowed it under “See the code…”.</translation>
    </message>
</context>
</TS>
