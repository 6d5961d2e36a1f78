<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en">
<context>
    <name>ModelWords</name>
    <message numerus="yes">
        <source>%Ln class(es)</source>
        <translation>
            <numerusform>%Ln class</numerusform>
            <numerusform>%Ln classes</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>WorkflowWords</name>
    <message numerus="yes">
        <source>%Ln problem(s)</source>
        <translation>
            <numerusform>%Ln problem</numerusform>
            <numerusform>%Ln problems</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln warning(s)</source>
        <translation>
            <numerusform>%Ln warning</numerusform>
            <numerusform>%Ln warnings</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::AdviceList</name>
    <message numerus="yes">
        <source>%Ln crossing(s) instead of %1</source>
        <translation>
            <numerusform>%Ln crossing instead of %1</numerusform>
            <numerusform>%Ln crossings instead of %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln inference(s), about %1 instead of %2.</source>
        <translation>
            <numerusform>%Ln inference, about %1 instead of %2.</numerusform>
            <numerusform>%Ln inferences, about %1 instead of %2.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Up to %Ln slice(s) for each frame</source>
        <translation>
            <numerusform>Up to %Ln slice for each frame</numerusform>
            <numerusform>Up to %Ln slices for each frame</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::BatchModel</name>
    <message numerus="yes">
        <source>In %Ln day(s)</source>
        <translation>
            <numerusform>In %Ln day</numerusform>
            <numerusform>In %Ln days</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::ChunkMap</name>
    <message numerus="yes">
        <source>%1 of %Ln chunk(s) done</source>
        <translation>
            <numerusform>%1 of %Ln chunk done</numerusform>
            <numerusform>%1 of %Ln chunks done</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::ComparePanel</name>
    <message numerus="yes">
        <source>%Ln crossing(s)</source>
        <translation>
            <numerusform>%Ln crossing</numerusform>
            <numerusform>%Ln crossings</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln image(s)</source>
        <translation>
            <numerusform>%Ln image</numerusform>
            <numerusform>%Ln images</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln inference(s)</source>
        <translation>
            <numerusform>%Ln inference</numerusform>
            <numerusform>%Ln inferences</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln object(s)</source>
        <translation>
            <numerusform>%Ln object</numerusform>
            <numerusform>%Ln objects</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln track(s)</source>
        <translation>
            <numerusform>%Ln track</numerusform>
            <numerusform>%Ln tracks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>up to %1 of %Ln video(s)</source>
        <translation>
            <numerusform>up to %1 of %Ln video</numerusform>
            <numerusform>up to %1 of %Ln videos</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::ExportPanel</name>
    <message numerus="yes">
        <source>The results of %Ln file(s).</source>
        <translation>
            <numerusform>The results of %Ln file.</numerusform>
            <numerusform>The results of %Ln files.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::ExportPreviewView</name>
    <message numerus="yes">
        <source>From the first %Ln picture(s) only.</source>
        <translation>
            <numerusform>From the first %Ln picture only.</numerusform>
            <numerusform>From the first %Ln pictures only.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::ExportProgress</name>
    <message numerus="yes">
        <source>Exported %Ln file(s)</source>
        <translation>
            <numerusform>Exported %Ln file</numerusform>
            <numerusform>Exported %Ln files</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Exported %Ln line(s)</source>
        <translation>
            <numerusform>Exported %Ln line</numerusform>
            <numerusform>Exported %Ln lines</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Exported %Ln map feature(s)</source>
        <translation>
            <numerusform>Exported %Ln map feature</numerusform>
            <numerusform>Exported %Ln map features</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Exported %Ln object(s)</source>
        <translation>
            <numerusform>Exported %Ln object</numerusform>
            <numerusform>Exported %Ln objects</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Exported %Ln picture(s)</source>
        <translation>
            <numerusform>Exported %Ln picture</numerusform>
            <numerusform>Exported %Ln pictures</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Exported %Ln row(s)</source>
        <translation>
            <numerusform>Exported %Ln row</numerusform>
            <numerusform>Exported %Ln rows</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::FilterPanel</name>
    <message numerus="yes">
        <source>%Ln result(s) reach it.</source>
        <translation>
            <numerusform>%Ln result reaches it.</numerusform>
            <numerusform>%Ln results reach it.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::ForecastCard</name>
    <message numerus="yes">
        <source>On %Ln frame(s)</source>
        <translation>
            <numerusform>On %Ln frame</numerusform>
            <numerusform>On %Ln frames</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>On %Ln image(s)</source>
        <translation>
            <numerusform>On %Ln image</numerusform>
            <numerusform>On %Ln images</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::JobOverview</name>
    <message numerus="yes">
        <source>%1 of %Ln file(s)</source>
        <translation>
            <numerusform>%1 of %Ln file</numerusform>
            <numerusform>%1 of %Ln files</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::JobRecords</name>
    <message numerus="yes">
        <source>%Ln more</source>
        <translation>
            <numerusform>%Ln more</numerusform>
            <numerusform>%Ln more</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::JobWords</name>
    <message numerus="yes">
        <source>%Ln failed</source>
        <translation>
            <numerusform>%Ln failed</numerusform>
            <numerusform>%Ln failed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln file(s) left</source>
        <translation>
            <numerusform>%Ln file left</numerusform>
            <numerusform>%Ln files left</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln image(s)</source>
        <translation>
            <numerusform>%Ln image</numerusform>
            <numerusform>%Ln images</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln video(s)</source>
        <translation>
            <numerusform>%Ln video</numerusform>
            <numerusform>%Ln videos</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::MainWindow</name>
    <message numerus="yes">
        <source>%Ln job(s) not finished yet</source>
        <translation>
            <numerusform>%Ln job not finished yet</numerusform>
            <numerusform>%Ln jobs not finished yet</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::MapView</name>
    <message numerus="yes">
        <source>%Ln object(s) with a position.</source>
        <translation>
            <numerusform>%Ln object with a position.</numerusform>
            <numerusform>%Ln objects with a position.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::ObjectWords</name>
    <message numerus="yes">
        <source>%Ln correction(s) of files that have changed or have no results went unused.</source>
        <translation>
            <numerusform>%Ln correction of files that have changed or have no results went unused.</numerusform>
            <numerusform>%Ln corrections of files that have changed or have no results went unused.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln damaged result(s) could not be counted.</source>
        <translation>
            <numerusform>%Ln damaged result could not be counted.</numerusform>
            <numerusform>%Ln damaged results could not be counted.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln day(s)</source>
        <translation>
            <numerusform>%Ln day</numerusform>
            <numerusform>%Ln days</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln file(s) could not be read, so times and positions are missing.</source>
        <translation>
            <numerusform>%Ln file could not be read, so times and positions are missing.</numerusform>
            <numerusform>%Ln files could not be read, so times and positions are missing.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln file(s) could not be seen properly, being cut off, blank or skipped, so more may be there.</source>
        <translation>
            <numerusform>%Ln file could not be seen properly, being cut off, blank or skipped, so more may be there.</numerusform>
            <numerusform>%Ln files could not be seen properly, being cut off, blank or skipped, so more may be there.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln line(s) or zone(s) cannot be counted in full, since the job kept only the objects inside its own zone. Run it again with the tracker&apos;s detections as the output all_tracks, as the template Time in a zone has them.</source>
        <translation>
            <numerusform>%Ln line or zone cannot be counted in full, since the job kept only the objects inside its own zone. Run it again with the tracker&apos;s detections as the output all_tracks, as the template Time in a zone has them.</numerusform>
            <numerusform>%Ln lines or zones cannot be counted in full, since the job kept only the objects inside its own zone. Run it again with the tracker&apos;s detections as the output all_tracks, as the template Time in a zone has them.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln object(s) without a position went uncounted, since an area of interest is set.</source>
        <translation>
            <numerusform>%Ln object without a position went uncounted, since an area of interest is set.</numerusform>
            <numerusform>%Ln objects without a position went uncounted, since an area of interest is set.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>In %Ln file(s) with the same contents as another, objects count again: %1. To count them once, remove the copies and restart the job with all files, which keeps your corrections.</source>
        <translation>
            <numerusform>In %Ln file with the same contents as another, objects count again: %1. To count them once, remove the copies and restart the job with all files, which keeps your corrections.</numerusform>
            <numerusform>In %Ln files with the same contents as another, objects count again: %1. To count them once, remove the copies and restart the job with all files, which keeps your corrections.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>In %Ln video(s) no track is in two frames, so none crosses a line. Add the tracker&apos;s detections to the Workflow&apos;s outputs.</source>
        <translation>
            <numerusform>In %Ln video no track is in two frames, so none crosses a line. Add the tracker&apos;s detections to the Workflow&apos;s outputs.</numerusform>
            <numerusform>In %Ln videos no track is in two frames, so none crosses a line. Add the tracker&apos;s detections to the Workflow&apos;s outputs.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>In %Ln video(s) nothing is tracked, so only the most that one frame shows is counted. To count each object that passes, use a Workflow with a tracker.</source>
        <translation>
            <numerusform>In %Ln video nothing is tracked, so only the most that one frame shows is counted. To count each object that passes, use a Workflow with a tracker.</numerusform>
            <numerusform>In %Ln videos nothing is tracked, so only the most that one frame shows is counted. To count each object that passes, use a Workflow with a tracker.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The job had %Ln failure(s). What failed is not counted.</source>
        <translation>
            <numerusform>The job had %Ln failure. What failed is not counted.</numerusform>
            <numerusform>The job had %Ln failures. What failed is not counted.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The times of %Ln video(s) are shown as stored, and may be local time or UTC. Check one, and set the camera&apos;s clock if it is off.</source>
        <translation>
            <numerusform>The times of %Ln video are shown as stored, and may be local time or UTC. Check one, and set the camera&apos;s clock if it is off.</numerusform>
            <numerusform>The times of %Ln videos are shown as stored, and may be local time or UTC. Check one, and set the camera&apos;s clock if it is off.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The times of %Ln video(s) are stored in UTC, and are shown in this computer&apos;s time zone. If the camera stood in another, set its clock.</source>
        <translation>
            <numerusform>The times of %Ln video are stored in UTC, and are shown in this computer&apos;s time zone. If the camera stood in another, set its clock.</numerusform>
            <numerusform>The times of %Ln videos are stored in UTC, and are shown in this computer&apos;s time zone. If the camera stood in another, set its clock.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::ObstacleNotice</name>
    <message numerus="yes">
        <source>And %Ln more problem(s).</source>
        <translation>
            <numerusform>And %Ln more problem.</numerusform>
            <numerusform>And %Ln more problems.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::PreviewPanel</name>
    <message numerus="yes">
        <source>The sample found %Ln object(s) here.</source>
        <translation>
            <numerusform>The sample found %Ln object here.</numerusform>
            <numerusform>The sample found %Ln objects here.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::ResultsPage</name>
    <message numerus="yes">
        <source>%1 of %Ln file(s)</source>
        <translation>
            <numerusform>%1 of %Ln file</numerusform>
            <numerusform>%1 of %Ln files</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln detection(s)</source>
        <translation>
            <numerusform>%Ln detection</numerusform>
            <numerusform>%Ln detections</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln failure(s)</source>
        <translation>
            <numerusform>%Ln failure</numerusform>
            <numerusform>%Ln failures</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln file(s)</source>
        <translation>
            <numerusform>%Ln file</numerusform>
            <numerusform>%Ln files</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln line(s) of the results cannot be read</source>
        <translation>
            <numerusform>%Ln line of the results cannot be read</numerusform>
            <numerusform>%Ln lines of the results cannot be read</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::ReviewView</name>
    <message numerus="yes">
        <source>%Ln item(s)</source>
        <translation>
            <numerusform>%Ln item</numerusform>
            <numerusform>%Ln items</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::RunForm</name>
    <message numerus="yes">
        <source>%Ln core(s)</source>
        <translation>
            <numerusform>%Ln core</numerusform>
            <numerusform>%Ln cores</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln core(s). No usable GPU was found.</source>
        <translation>
            <numerusform>%Ln core. No usable GPU was found.</numerusform>
            <numerusform>%Ln cores. No usable GPU was found.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Auto chooses %Ln worker(s).</source>
        <translation>
            <numerusform>Auto chooses %Ln worker.</numerusform>
            <numerusform>Auto chooses %Ln workers.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Keeps %1 of %Ln frame(s).</source>
        <translation>
            <numerusform>Keeps %1 of %Ln frame.</numerusform>
            <numerusform>Keeps %1 of %Ln frames.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::SourceForm</name>
    <message numerus="yes">
        <source>%Ln image(s)</source>
        <translation>
            <numerusform>%Ln image</numerusform>
            <numerusform>%Ln images</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln other file(s) skipped</source>
        <translation>
            <numerusform>%Ln other file skipped</numerusform>
            <numerusform>%Ln other files skipped</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln unreadable</source>
        <translation>
            <numerusform>%Ln unreadable</numerusform>
            <numerusform>%Ln unreadable</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln video(s)</source>
        <translation>
            <numerusform>%Ln video</numerusform>
            <numerusform>%Ln videos</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Reading %Ln file(s)…</source>
        <translation>
            <numerusform>Reading %Ln file…</numerusform>
            <numerusform>Reading %Ln files…</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::ThumbnailGrid</name>
    <message numerus="yes">
        <source>%Ln classification(s)</source>
        <translation>
            <numerusform>%Ln classification</numerusform>
            <numerusform>%Ln classifications</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln detection(s)</source>
        <translation>
            <numerusform>%Ln detection</numerusform>
            <numerusform>%Ln detections</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln frame(s)</source>
        <translation>
            <numerusform>%Ln frame</numerusform>
            <numerusform>%Ln frames</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::VerdictPanel</name>
    <message numerus="yes">
        <source>%Ln selected</source>
        <translation>
            <numerusform>%Ln selected</numerusform>
            <numerusform>%Ln selected</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::VideoControls</name>
    <message numerus="yes">
        <source>Up to %Ln detection(s) in a frame.</source>
        <translation>
            <numerusform>Up to %Ln detection in a frame.</numerusform>
            <numerusform>Up to %Ln detections in a frame.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::Viewer</name>
    <message numerus="yes">
        <source>%Ln detection(s)</source>
        <translation>
            <numerusform>%Ln detection</numerusform>
            <numerusform>%Ln detections</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln slice(s)</source>
        <translation>
            <numerusform>%Ln slice</numerusform>
            <numerusform>%Ln slices</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::Welcome</name>
    <message numerus="yes">
        <source>%Ln core(s)</source>
        <translation>
            <numerusform>%Ln core</numerusform>
            <numerusform>%Ln cores</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::WorkflowEditor</name>
    <message numerus="yes">
        <source>%Ln problem(s)</source>
        <translation>
            <numerusform>%Ln problem</numerusform>
            <numerusform>%Ln problems</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln warning(s)</source>
        <translation>
            <numerusform>%Ln warning</numerusform>
            <numerusform>%Ln warnings</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Needs %Ln model(s)</source>
        <translation>
            <numerusform>Needs %Ln model</numerusform>
            <numerusform>Needs %Ln models</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>framemill::ui::WorkflowsPage</name>
    <message numerus="yes">
        <source>Save the changes to %Ln Workflow(s)?</source>
        <translation>
            <numerusform>Save the changes to %Ln Workflow?</numerusform>
            <numerusform>Save the changes to %Ln Workflows?</numerusform>
        </translation>
    </message>
</context>
</TS>
